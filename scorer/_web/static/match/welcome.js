// The first screen, and that of any match with nothing in it yet.

import { h } from "../dom.js";
import { shelf } from "../games.js";
import { icon } from "../icons.js";
import { shared } from "../link.js";
import { button, card } from "../parts.js";
import { attempt } from "../referee.js";
import { recall } from "../remembered.js";
import { go } from "../screen.js";
import { holdTaps } from "../taps.js";
import { tr } from "../words.js";

/** Whether to show this screen before the referee has answered, which in the app can take minutes. */
export function seemsEmpty(id) {
  return !shared && (recall("empty") ?? id) === id;
}

export function welcomeView({ uploads }) {
  const picture = h("img", { src: "welcome.svg", alt: "", width: 240, height: 170 });
  if (uploads.working) return h("section.welcome.working", null, picture);
  return h(
    "section.welcome",
    null,
    h("div.row", null, h("h2.grow", null, tr("Who won?")), picture),
    h(
      "p",
      null,
      tr(
        "Scorer is a referee for pencil-and-paper games. Photograph the sheets: it counts the points and finds the fouls.",
      ),
    ),
    h(
      "div.actions",
      null,
      button("picture", tr("Try a sample"), () => holdTaps(attempt(() => addSample(uploads))), { class: "tonal" }),
      button("sheet", tr("Print the sheets"), () => go("sheets"), { class: "tonal" }),
    ),
    sizeView(),
    card(
      tr("The games"),
      h("ul.rows", null, shelf.games.map(gameView)),
      h("p.quiet", null, tr("No printer? Split & Fit can be played on hand-drawn grids of 6 by 6 squares.")),
    ),
    stepsView(),
  );
}

async function addSample(uploads) {
  const response = await fetch("sample.jpg").catch(() => null);
  if (!response?.ok) throw new Error(tr("Scorer cannot be reached. Check the connection, and try again."));
  uploads.add([new File([await response.blob()], `${tr("Sample")}.jpg`, { type: "image/jpeg" })]);
}

function sizeView() {
  if (!shelf.megabytes) return null;
  const text = tr("A download of {size} MB, once. Then it works offline, and no photo leaves your phone.", {
    size: shelf.megabytes,
  });
  return h("p.quiet.row", null, icon("download"), text);
}

function gameView({ name, title, rules }) {
  const [goal, ...rest] = rules;
  const paragraph = (text) => h("p", null, text);
  return h(
    "li.game",
    { key: name },
    h("h3", null, title),
    h("p.quiet", null, goal.paragraphs[0]),
    h(
      "details",
      null,
      h("summary", { "aria-label": tr("Rules of {game}", { game: title }) }, tr("Rules")),
      goal.paragraphs.slice(1).map(paragraph),
      rest.map((rule) => [h("h4", null, rule.title), rule.paragraphs.map(paragraph)]),
    ),
  );
}

function stepsView() {
  const steps = [
    tr("Lay the sheets flat, side by side or one at a time."),
    tr("Photograph them from above, with every corner in view."),
    tr("Answer any question, and read the ruling."),
  ];
  return card(
    tr("After the game"),
    h(
      "ol",
      null,
      steps.map((step) => h("li", null, step)),
    ),
  );
}
