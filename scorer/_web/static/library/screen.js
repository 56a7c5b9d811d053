// Everything beyond one match, in five tabs.

import { h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { noticesView } from "../notices.js";
import { newMatchButton } from "../parts.js";
import { ask, attempt } from "../referee.js";
import { go, redraw } from "../screen.js";
import { tr } from "../words.js";
import { matchesView } from "./matches.js";
import { addNightPhotos, nightRoute, nightView, openNight } from "./night.js";
import { settingsView } from "./settings.js";
import { sheetsView } from "./sheets.js";
import { standingsView } from "./standings.js";

export const TABS = {
  matches: { symbol: "list", title: () => tr("Matches"), view: matchesView },
  standings: { symbol: "podium", title: () => tr("Standings"), view: standingsView },
  night: { symbol: "people", title: () => tr("Club night"), view: nightView },
  sheets: { symbol: "sheet", title: () => tr("Sheets"), view: sheetsView },
  settings: { symbol: "globe", title: () => tr("Language"), view: settingsView },
};

/** What the referee said last; see calls/library.py. It is shown until the next answer is here. */
const library = {
  book: null,
  async reload() {
    this.book = (await attempt(() => ask("library"))) ?? this.book;
    redraw();
  },
  change(name, args, file = null) {
    return attempt(() => ask(name, args, file).then(() => this.reload()));
  },
};

export function libraryScreen(name, evening) {
  if (name === "night") openNight(evening || undefined);
  library.reload();
  return { view: () => view(name), takeFiles: name === "night" ? (files) => addNightPhotos(library, files) : null };
}

function view(open) {
  const title = TABS[open].title();
  document.title = `${title} · Scorer`;
  const tab = ([name, { symbol, title }]) =>
    h(
      "a.steady",
      { href: `#/${name === "night" ? nightRoute() : name}`, "aria-current": name === open ? "page" : null },
      icon(symbol),
      h("span", null, title()),
    );
  return h(
    "div.screen",
    { key: "library" },
    h(
      "header",
      null,
      h(
        "div.bar",
        null,
        iconButton("back", tr("Back to the match"), () => go("")),
        h("h1.grow", null, title),
        newMatchButton(),
      ),
    ),
    h(
      "main.page",
      { key: open, tabindex: 0 },
      library.book || open === "sheets" ? TABS[open].view(library) : h("div.empty", null, h("span.spinner")),
    ),
    h("footer", null, noticesView(), h("nav.tabs", { "aria-label": tr("Menu") }, Object.entries(TABS).map(tab))),
  );
}
