// The ruling: first what the players must answer, then the result, then the reasons.

import { h } from "../dom.js";
import { download, share } from "../files.js";
import { icon } from "../icons.js";
import { banner } from "../notices.js";
import { sentOrStuck } from "../outbox.js";
import { button, card, fold, table } from "../parts.js";
import { ask, attempt } from "../referee.js";
import { go, randomId } from "../screen.js";
import { holdTaps } from "../taps.js";
import { tr } from "../words.js";
import { cropsView } from "./crops.js";
import { foulRuleOf } from "./details.js";
import { openMisread } from "./editor.js";
import { changeView, checklistView, doubtView, offersChoiceView, questionView, twinView } from "./question.js";

const MOOD_ICONS = { open: "info", clean: "check", fouls: "flag", check: "info" };

export function rulingView(match) {
  const { session } = match;
  const { ruling } = session.state;
  const isDoubted = ruling.doubt && !ruling.doubt.waived; // with a wrong sheet, the questions are beside the point
  return [
    session.state.overruled && banner({ text: session.state.overruled }),
    twinView(session),
    offersChoiceView(session),
    isDoubted && doubtView(session, ruling.doubt),
    questionView(match),
    changeView(session),
    checklistView(match),
    headlineView(session, ruling),
    ruling.doubt?.waived && doubtView(session, ruling.doubt),
    h(
      "div.stack",
      null,
      ruling.fouls.map((foul) => foulView(match, foul)),
    ),
    ruling.fouls.length > 0 && foulRuleOf(session),
    h(
      "div.stack",
      null,
      ruling.differences.map((one) => differenceView(session, one)),
    ),
    h(
      "div.stack",
      null,
      ruling.advice.map(({ heading, lines }) => card(heading, linesView(session, lines))),
    ),
    countView(session, ruling),
    h(
      "div.stack",
      null,
      ruling.tables.map((one) => fold(one.title, table(one))),
    ),
    ruling.corrections.length > 0 && fold(tr("Corrections"), linesView(session, ruling.corrections)),
    ruling.notes.length > 0 && card(tr("Notes"), linesView(session, ruling.notes)),
    keepView(match),
    ruling.decided && button("redo", tr("Rematch"), () => rematch(session.state)),
  ];
}

function headlineView(session, ruling) {
  const mood = ruling.status === "clean" && (!ruling.decided || ruling.is_unchecked) ? "open" : ruling.status;
  return h(
    "section.card.headline",
    { class: mood },
    h(
      "div.row",
      null,
      icon(MOOD_ICONS[mood]),
      h("h2.grow", { "aria-live": "polite" }, ruling.result, " ", h("span", null, ruling.reasons)),
    ),
    ruling.without_fouls && h("p.quiet", null, ruling.without_fouls),
    ruling.can_end && h("button", { onclick: () => session.tap("final", { value: true }) }, tr("The game is over")),
  );
}

function foulView(match, foul) {
  const { session } = match;
  const facts = [
    [tr("The rule"), foul.rule],
    [tr("House rule"), foul.house],
    [tr("Likely slip"), foul.slip],
    [tr("Without it"), foul.without],
  ].filter(([, text]) => text);
  const offerView = ({ text, choices }) => [
    h("p", null, text),
    h(
      "div.actions",
      null,
      choices.map(({ words, fixes }) => h("button.primary", { onclick: () => session.tap("fix", { fixes }) }, words)),
    ),
  ];
  const waive = () => session.tap("waive", { handle: foul.handle, value: !foul.waived });
  return h(
    "section.card.foul",
    { key: foul.key, class: foul.waived && "waived" },
    h("h2.eyebrow", null, foul.label),
    h("p", null, foul.message),
    cropsView(session, foul.crops, foul.label),
    foul.offers.map(offerView),
    h(
      "details",
      null,
      h("summary", null, tr("Why is this a foul?")),
      h(
        "dl",
        null,
        facts.map(([term, text]) => [h("dt", null, term), h("dd", null, text)]),
      ),
    ),
    h(
      "div.actions",
      null,
      foul.waivable &&
        h("button", { onclick: waive }, foul.waived ? tr("Count it as a foul again") : tr("We let it stand")),
      h("button", { onclick: () => openMisread(match, foul.fields) }, tr("It was misread")),
    ),
  );
}

function differenceView(session, { heading, lines }) {
  const [likeliest, others] = [lines.slice(0, 1), lines.slice(1)];
  const more = h("details", null, h("summary", null, tr("Other possibilities")), linesView(session, others));
  return card(heading, linesView(session, likeliest), others.length > 0 && more);
}

function linesView(session, lines) {
  const line = ({ text, crops }) =>
    crops.length === 0
      ? h("li", null, text)
      : h("li", null, text, h("details", null, h("summary", null, tr("Show where")), cropsView(session, crops, text)));
  return lines.length > 0 && h("ul.lines", null, lines.map(line));
}

function countView(session, { players }) {
  const term = ({ label, working, points }) =>
    h("li.row", null, h("span.grow", null, label, h("small", null, working)), h("b", null, points));
  const takenOut = (total, written) => ({
    label: tr("Fouls taken out"),
    working: tr("{total} as written", { total: written }),
    points: total < written ? `−${written - total}` : `+${total - written}`,
  });
  const sum = ({ id, name, total, written, terms, handwriting }) =>
    h(
      `div.sum.player-${id}`,
      null,
      h("h3.row", null, h("bdi.grow", null, name), h("b", null, total)),
      cropsView(
        session,
        handwriting.map((crop) => ({ ...crop, rects: [] })),
        tr("The name on the sheet"),
      ),
      h("ul", null, terms.map(term), written !== null && term(takenOut(total, written))),
    );
  const counted = players.filter(({ terms }) => terms.length > 0);
  return counted.length > 0 && card(tr("The count"), counted.map(sum));
}

/** A new match between the same players. */
function rematch({ typed, players }) {
  const match = randomId();
  const start = async () => {
    for (const player of players.filter((one) => typed[`name-${one}`])) {
      await ask("name", { match, player, value: typed[`name-${player}`] });
    }
    go(`m/${match}`);
  };
  return holdTaps(attempt(start));
}

function keepView({ session }) {
  const file = (deliver, what) => async () => {
    await sentOrStuck();
    deliver("download", { match: session.id, what });
  };
  return h(
    "div.tiles",
    null,
    button("share", tr("Picture"), file(share, "picture")),
    button("download", tr("Report"), file(download, "report")),
    button("download", tr("Match file"), file(download, "match")),
  );
}
