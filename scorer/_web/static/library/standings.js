// Who has won how often, over the whole book.

import { h } from "../dom.js";
import { banner } from "../notices.js";
import { card, empty, table } from "../parts.js";
import { tr } from "../words.js";

export function standingsView({ book }) {
  const counted = tr("A match counts once it is whole, and has names, a winner and no open question.");
  if (book.standings.length === 0) return empty("podium", tr("No standings yet"), counted);
  const header = [tr("Player"), tr("Played"), tr("Won"), tr("Tied"), tr("Lost"), tr("Points")];
  const rows = book.standings.map(({ name, played, won, tied, lost, points }) => [
    h("bdi", null, name),
    played,
    won,
    tied,
    lost,
    points,
  ]);
  return [
    book.warnings.map((text) => banner({ text })),
    h("section.card.standings", null, table({ title: tr("Standings"), header, rows }), h("small", null, counted)),
    book.series.length > 0 &&
      card(
        tr("Best of three"),
        h(
          "ul.rows",
          null,
          book.series.map((series) => seriesRow(book, series)),
        ),
      ),
  ];
}

function seriesRow({ games }, { game, wins, winner }) {
  const state = winner ? tr("{player} has won", { player: winner }) : tr("Still open");
  return h(
    "li.row",
    null,
    h(
      "span.grow",
      null,
      h("bdi", null, wins[0][0]),
      " – ",
      h("bdi", null, wins[1][0]),
      h("small", null, `${games[game].title} · ${state}`),
    ),
    h("b", null, `${wins[0][1]} : ${wins[1][1]}`),
  );
}
