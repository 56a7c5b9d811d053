// The totals that decide. More than two players are ranked, in smaller type.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { tr } from "../words.js";

export function scoreboardView(match, { players, questions, changes }) {
  const isSettled = questions.length + changes.length === 0;
  const isRanked = players.length > 2;
  const rename = (player) => {
    match.openTab("details");
    document.getElementById(`name-${player}`).focus();
  };
  const side = ({ id, name, total, written, wins, place }) => {
    const crown = wins && isSettled && h("span.crown", { role: "img", "aria-label": tr("Winner") }, icon("crown"));
    const rank = place && h("span", { role: "img", "aria-label": tr("Place {n}", { n: place }) }, `${place}.`);
    return h(
      `button.side.player-${id}`,
      { class: crown && "wins", onclick: () => rename(id), title: tr("Change the name") },
      isRanked && h("span.rank", null, crown || rank),
      h("span.name", null, h("bdi", null, name), !match.session.state.typed[`name-${id}`] && icon("pencil")),
      h(
        "span.totals",
        null,
        !isRanked && crown,
        h("b", { "data-total": id }, total ?? "–"),
        written !== null && h("small", null, tr("{total} as written", { total: written })),
      ),
    );
  };
  return h("div.scoreboard", { class: isRanked && "ranked", "aria-live": "polite" }, players.map(side));
}
