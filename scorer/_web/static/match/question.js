// What the referee needs from the players before it can rule: one question at a time, and the sheets that are missing.

import { h } from "../dom.js";
import { takePhoto } from "../files.js";
import { icon } from "../icons.js";
import { banner } from "../notices.js";
import { redraw } from "../screen.js";
import { holdTaps } from "../taps.js";
import { tr } from "../words.js";
import { cropsView } from "./crops.js";
import { keysView, openEditor } from "./editor.js";

export function questionView(match) {
  const { session } = match;
  const { questions } = session.state.ruling;
  if (questions.length === 0) return null;
  const { field, label, crops, choices, settles, like } = questions[match.skipped % questions.length];
  const answer = async (value) => {
    await session.tap("fix", { fixes: { [field]: value } });
    document.getElementById("question")?.focus();
  };
  const skip = () => {
    match.skipped += 1;
    holdTaps();
    redraw();
  };
  return h(
    "section.card.question",
    { key: field, "data-question": field },
    h("h2", { id: "question", tabindex: -1 }, tr("What does the sheet say here?"), h("small", null, label)),
    cropsView(session, crops, label),
    keysView(
      choices.map(({ value, words }) => [value, words]),
      answer,
    ),
    settles !== "" && h("div.like-marks", null, h("p", null, settles), cropsView(session, like, settles)),
    h(
      "div.actions",
      null,
      h("button.plain", { onclick: () => openEditor(session, field) }, tr("Something else")),
      questions.length > 1 && h("button.plain", { onclick: skip }, tr("Skip ({n} left)", { n: questions.length })),
    ),
  );
}

/** A mark that a later photo has lost. It waits until the sheets are read. */
export function changeView(session) {
  const { changes, questions } = session.state.ruling;
  if (changes.length === 0 || questions.length > 0) return null;
  const [{ message, crops, handle, fixes }] = changes;
  const agreed = () => session.tap("waive", { handle, value: true });
  return h(
    "section.card.question",
    { key: handle },
    h("h2", null, tr("Did both players agree to this?"), h("small", null, message)),
    cropsView(session, crops, message),
    h("button.option", { onclick: agreed }, tr("Yes, it was a correction")),
    h("button.option", { onclick: () => session.tap("fix", { fixes }) }, tr("No, it is a foul")),
  );
}

export function doubtView(session, { message, waived, handle }) {
  const { papers, unseated, ruling } = session.state;
  const option = (label, detail, call, args) =>
    h("button.option", { onclick: () => session.tap(call, args) }, label, detail && h("small", null, detail));
  const first = papers.find(({ movable }) => movable);
  const seat = ({ id, name }) =>
    option(tr("The first sheet is {player}'s", { player: name }), first.file, "seat_first", { player: id });
  const takeOut = ({ id, title, file }) =>
    option(tr("Take out {sheet}", { sheet: title }), file, "take_out", { paper: id });
  const label = waived ? tr("Doubt the sheets again") : tr("Take the sheets as read");
  return h(
    "section.card.question",
    null,
    h("h2", null, tr("Are these the right sheets?")),
    h("p", null, message),
    unseated && papers.filter(({ grid }) => grid).map((grid) => gridView(session, grid)),
    unseated ? ruling.players.map(seat) : option(label, null, "waive", { handle, value: !waived }),
    !waived && papers.map(takeOut),
  );
}

export function gridView(session, { role: board, grid: label }) {
  const id = `grid-${board}`;
  const onchange = ({ target }) => session.tap("move_grid", { board, to: target.value });
  const options = session.state.boards.map(([value, words]) => h("option", { value }, words));
  return h("div.field", null, h("label", { for: id }, label), h("select", { id, value: board, onchange }, options));
}

export function twinView(session) {
  const { twin } = session.state;
  const run = () => session.tap("waive", { handle: "doubtful-sheets", value: true });
  return (
    twin &&
    banner({
      title: tr("Not in the standings"),
      text: tr("It may show the same sheets as match {name}, which counts.", { name: twin }),
      actions: [{ label: tr("It is a match of its own"), run }],
    })
  );
}

export function checklistView(match) {
  const { checklist } = match.session.state.ruling;
  if (checklist.every(({ seen }) => seen)) return null;
  const item = ({ title, seen }) =>
    seen
      ? h("div.slot", null, icon("check"), h("span", null, title, h("small", null, tr("Scanned"))))
      : h(
          "button.slot.missing",
          { onclick: takePhoto },
          icon("camera"),
          h("span", null, title, h("small", null, tr("Still missing"))),
        );
  return h("div.checklist", null, checklist.map(item));
}

/** The typed offers wait here until the players choose between them and those that the sheets carry. */
export function offersChoiceView(session) {
  const choice = session.state.offers_choice;
  const option = (label, offers, keep) =>
    h("button.option", { onclick: () => session.tap("choose_offers", { keep }) }, label, h("small", null, offers));
  return (
    choice &&
    h(
      "section.card.question",
      null,
      h("h2", null, tr("Which offers did you play with?")),
      h("p.quiet", null, choice.text),
      option(choice.own_label, choice.own, false),
      option(tr("The ones that were typed"), choice.typed, true),
    )
  );
}
