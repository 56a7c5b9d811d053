// The matches in the book, day by day.

import { h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { deleteMatch } from "../match/details.js";
import { empty } from "../parts.js";
import { remember } from "../remembered.js";
import { redraw } from "../screen.js";
import { language, tr } from "../words.js";

const AT_A_TIME = 50;
let shown = AT_A_TIME;

export function matchesView(library) {
  const { matches } = library.book;
  if (matches.length === 0)
    return empty("list", tr("No matches yet"), tr("Every match that you photograph is kept here."));
  const day = ({ started }) => new Date(started).toLocaleDateString(language, { dateStyle: "full" });
  const latest = matches.slice(0, shown);
  const more = () => {
    shown += AT_A_TIME;
    redraw();
  };
  return [
    [...new Set(latest.map(day))].map((date) => [
      h("h2.quiet", null, date),
      matchList(
        library,
        latest.filter((match) => day(match) === date),
      ),
    ]),
    matches.length > shown && h("button", { onclick: more }, tr("Show older matches")),
  ];
}

export function matchList(library, matches) {
  return h(
    "ul.stack",
    null,
    matches.map((match) => matchRow(library, match)),
  );
}

function matchRow(
  library,
  { id, name, started, title, players, names, totals, winner, status, is_partial, counted_as },
) {
  const time = new Date(started).toLocaleTimeString(language, { timeStyle: "short" });
  const wins = (player) => winner === player && status !== "check";
  const side = (player) =>
    h(
      `span.row.player-${player}`,
      { class: wins(player) && "won" },
      h("bdi.grow", null, names[player] ?? player),
      wins(player) && h("span", { role: "img", "aria-label": tr("Winner") }, icon("crown")),
      h("b", null, totals[player] ?? "–"),
    );
  const mark =
    status === "check" || counted_as
      ? ["ask", tr("Needs a look")]
      : !winner
        ? ["open", tr("No winner yet")]
        : is_partial
          ? ["open", tr("Not a whole match")]
          : status === "fouls" && ["bad", tr("Fouls")];
  const about = [name && tr("Match {name}", { name }), title, time].filter(Boolean).join(" · ");
  return h(
    "li.card.result",
    { key: id },
    h(
      "a.grow",
      { href: `#/m/${id}`, onclick: () => remember("opened", `${id} ${location.hash.slice(2)}`) },
      h("span.row", null, h("small.grow", null, about), mark && h("span.badge", { class: mark[0] }, mark[1])),
      players.map(side),
    ),
    iconButton("trash", tr("Delete this match"), () => deleteMatch(id, () => library.reload())),
  );
}
