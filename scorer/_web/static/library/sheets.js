// Blank sheets to print, and the sheets that the referee has learned.

import { h } from "../dom.js";
import { download } from "../files.js";
import { shelf } from "../games.js";
import { address } from "../link.js";
import { button, card } from "../parts.js";
import { recall } from "../remembered.js";
import { redraw } from "../screen.js";
import { language, tr } from "../words.js";
import { ownGamesView } from "./games.js";
import { kitsView } from "./kits.js";

const PAPERS = { a4: "A4", letter: "Letter" };
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO|VE)$/;
const MOST_MATCHES = 1000; // the referee's limit
const order = { paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4", copies: "" };

/** It shows before the referee has answered, when `library.book` is null. */
export function sheetsView(library) {
  // On a first visit the referee is minutes away, and the site's ready kits stand in for its own.
  const ready = !library.book && !document.documentElement.hasAttribute("data-offline") && shelf.ready;
  const isAsGood = ready && ready.address === address && copies() === null;
  return [
    card(
      tr("Print blank sheets"),
      h(
        "div.row",
        null,
        h("span.grow", null, tr("Paper")),
        h("div.segments", null, Object.entries(PAPERS).map(paperView)),
      ),
      shelf.games.map((game) => kitButton(game, isAsGood)),
      ready && ready.address !== address && readyLinks(),
      library.book && h("small", null, tr("Offers or an edition that you gave your last match are printed too.")),
      h("details", null, h("summary", null, tr("Numbered sheets for a club night")), copiesView()),
    ),
    library.book && ownGamesView(library, print),
    library.book && kitsView(library),
  ];
}

function paperView([value, label]) {
  const onclick = () => {
    order.paper = value;
    redraw();
  };
  return h("button", { "aria-pressed": order.paper === value, onclick }, label);
}

function kitButton(game, isReady) {
  return button("download", game.title, () => (isReady ? readyLink(game).click() : print(game)), { class: "tonal" });
}

function print({ name }) {
  if (Number.isNaN(copies())) {
    const field = document.getElementById("copies");
    field.closest("details").open = true;
    return field.focus();
  }
  download("blank_kit", { game: name, paper: order.paper, copies: copies(), match: recall("match"), link: address });
}

// They are A4, whose print fits on Letter too.
function readyLink({ name, title }) {
  return h("a.choice", { href: `kits/${name}-${language}.pdf`, download: `${name}.pdf` }, title);
}

function readyLinks() {
  return h(
    "div.stack",
    null,
    h("p.quiet", null, tr("Those wait for the download. These PDFs are ready now, but lack this app's address:")),
    h("div.actions", null, shelf.games.map(readyLink)),
  );
}

/** Null where none is typed, and NaN for what is no number of matches. */
function copies() {
  const typed = order.copies.normalize("NFKC").trim();
  if (typed === "") return null;
  return /^\d+$/.test(typed) && typed >= 1 && typed <= MOST_MATCHES ? Number(typed) : NaN;
}

function copiesView() {
  const isWrong = Number.isNaN(copies());
  const oninput = ({ target }) => {
    order.copies = target.value;
    redraw();
  };
  const input = { id: "copies", inputmode: "numeric", value: order.copies, oninput };
  const problem = tr("Type a whole number from 1 to {most}, or leave it empty.", { most: MOST_MATCHES });
  return h(
    "div.field",
    null,
    h("label", { for: "copies" }, tr("How many matches?")),
    h("input", { ...input, "aria-invalid": isWrong, "aria-describedby": "copies-status" }),
    h("small.problem", { id: "copies-status", role: "status" }, isWrong && problem),
  );
}
