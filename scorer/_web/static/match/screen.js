// The screen of one match: the score at the top, the controls under the thumb, and one tab between them.

import { h } from "../dom.js";
import { choosePhotos, takePhoto } from "../files.js";
import { icon, iconButton } from "../icons.js";
import { noticesView } from "../notices.js";
import { button, newMatchButton } from "../parts.js";
import { listOf, remember } from "../remembered.js";
import { go, redraw } from "../screen.js";
import { holdTaps } from "../taps.js";
import { tr } from "../words.js";
import { Edits } from "./autosave.js";
import { detailsView } from "./details.js";
import { rulingView } from "./ruling.js";
import { scoreboardView } from "./scoreboard.js";
import { Session } from "./session.js";
import { sheetView } from "./sheet.js";
import { Uploads } from "./uploads.js";
import { seemsEmpty, welcomeView } from "./welcome.js";

export function matchScreen(id) {
  remember("match", id);
  const session = new Session(id, onState);
  const match = {
    session,
    edits: new Edits(session),
    uploads: new Uploads(session),
    tab: "ruling",
    skipped: 0,
    addedPlayers: [],
    openTab,
  };

  function openTab(tab) {
    Object.assign(match, { tab, zoom: null, picked: null });
    redraw();
  }

  function onState(before) {
    remember("empty", session.state.ruling ? "" : id);
    if (session.state.waiting.length > 0) match.uploads.readWaiting();
    if (!session.open || asked(before) === asked(session.state)) return;
    if (asked(before)) holdTaps(); // another phone may have answered
    document.querySelector("main :is(.banner.bad, .question)")?.scrollIntoView({ block: "nearest" });
  }

  function takeFiles(files) {
    match.uploads.add(files);
    openTab("ruling");
    document.querySelector("main").scrollTo(0, 0);
  }

  function leave() {
    match.edits.flush();
    session.open = false;
  }

  session.start();
  return { view: () => view(match), takeFiles, leave };
}

function asked(state) {
  return (
    (state?.ruling?.doubt?.waived === false ? state.ruling.doubt.message : null) ??
    state?.offers_choice?.typed ??
    state?.ruling?.questions[0]?.field ??
    state?.ruling?.changes[0]?.handle
  );
}

function view(match) {
  const { state, id } = match.session;
  const ruling = state?.ruling;
  const sheet = ruling?.sheets.find(({ name }) => name === match.tab);
  const tab = sheet || match.tab === "details" ? match.tab : "ruling";
  document.title = ruling ? `${ruling.players.map(({ name }) => name).join(" – ")} · Scorer` : "Scorer";
  return h(
    "div.screen",
    { key: id },
    h(
      "header",
      null,
      h(
        "div.bar",
        null,
        listOf(id) === "matches"
          ? iconButton("list", tr("All matches"), () => go("matches"))
          : iconButton("back", tr("Back to the evening"), () => go(listOf(id))),
        h("h1.grow", null, ruling?.title ?? "Scorer"),
        newMatchButton(),
      ),
      ruling && scoreboardView(match, ruling),
    ),
    sheet ? sheetView(match, sheet) : h("main.page", { key: tab, tabindex: 0 }, content(match, tab)),
    h("footer", null, noticesView(), tabs(match, tab, ruling), dock(match.session)),
  );
}

function content(match, tab) {
  const { state } = match.session;
  if (tab === "details" && state) return detailsView(match);
  const opening =
    !state &&
    !seemsEmpty(match.session.id) &&
    h("div.empty", null, h("span.spinner"), h("p", null, tr("Opening the match…")));
  return [match.uploads.view(), opening || (state?.ruling ? rulingView(match) : welcomeView(match))];
}

function tabs(match, open, ruling) {
  const tab = (name, symbol, label, count = 0) =>
    h(
      "button.steady",
      { "aria-current": name === open ? "page" : null, onclick: () => match.openTab(name) },
      icon(symbol),
      h("span", null, label),
      count > 0 && h("span.count", null, count),
    );
  return h(
    "nav.tabs",
    { "aria-label": tr("Parts of the match") },
    tab("ruling", "flag", tr("Ruling"), ruling && ruling.questions.length + ruling.changes.length),
    (ruling?.sheets ?? []).map((sheet) => tab(sheet.name, "sheet", sheet.tab)),
    tab("details", "pencil", tr("Details")),
  );
}

function dock(session) {
  const { undo, redo, revision } = session.state ?? {};
  const step = (name, label, what) =>
    h(
      "button.step",
      { id: name, title: what, disabled: !what, onclick: () => session.tap(name, { revision }) },
      icon(name),
      h("span", null, label, what && h("small", null, what)),
    );
  const files = iconButton("picture", tr("Choose files"), choosePhotos);
  if (!undo && !redo) {
    return h(
      "div.dock",
      { key: "start" },
      button("picture", tr("Choose files"), choosePhotos, { class: "half" }),
      button("camera", tr("Take a photo"), takePhoto, { class: ["primary", "half"] }),
    );
  }
  return h(
    "div.dock",
    { key: "steps" },
    step("undo", tr("Undo"), undo),
    redo && step("redo", tr("Redo"), redo),
    files,
    iconButton("camera", tr("Take a photo"), takePhoto, { class: ["primary", "shutter"] }),
  );
}
