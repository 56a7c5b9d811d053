// Who has won how often, over the whole book.

import { h } from "../dom.js";
import { download } from "../files.js";
import { banner } from "../notices.js";
import { button, card, empty, table } from "../parts.js";
import { tr } from "../words.js";

export function standingsView({ book }) {
  const counted = tr("A match counts once it is whole, and has names, a winner and no open question.");
  const standing = ({ title, header, rows }) => {
    const named = rows.map(([name, ...numbers]) => [h("bdi", null, name), ...numbers]);
    return h("section.card.standings", null, h("h2", null, title), table({ title, header, rows: named }));
  };
  const list = (title, rows) => rows.length > 0 && card(title, h("ul.rows", null, rows));
  return [
    book.standings.length === 0 && empty("podium", tr("No standings yet"), counted),
    book.warnings.map((text) => banner({ text })),
    book.standings.map(standing),
    book.standings.length > 0 && button("download", tr("Standings as CSV"), () => download("standings_file", {})),
    list(tr("Best of three"), book.series.map(seriesRow)),
    list(tr("Not counted yet"), book.waiting.map(waitingRow)),
  ];
}

function waitingRow({ id, name, evening, why }) {
  const link = h("a", { href: `#/m/${id}` }, `${tr("Match {name}", { name })} · ${evening}`);
  return h("li", null, link, h("small", null, why));
}

function seriesRow({ title, wins, winner }) {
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
      h("small", null, `${title} · ${state}`),
    ),
    h("b", null, `${wins[0][1]} : ${wins[1][1]}`),
  );
}
