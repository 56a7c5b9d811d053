// What the players say about a match, and the files that it is made of.

import { h } from "../dom.js";
import { chooseFiles } from "../files.js";
import { iconButton } from "../icons.js";
import { button, card, confirm, radios } from "../parts.js";
import { ask, attempt } from "../referee.js";
import { listOf } from "../remembered.js";
import { go, redraw } from "../screen.js";
import { tr } from "../words.js";
import { gridView, offersChoiceView } from "./question.js";

export function detailsView(match) {
  const { session, edits } = match;
  const { state } = session;
  const shown = (player) => state.players.includes(player) || match.addedPlayers.includes(player);
  const grids = state.papers.filter(({ grid }) => grid);
  return [
    card(
      tr("Players"),
      state.seats.filter(shown).map((player) => playerView(edits, player)),
      !state.ruling &&
        addPlayerView(
          match,
          state.seats.find((player) => !shown(player)),
        ),
      swapView(session),
    ),
    grids.length > 0 &&
      card(
        tr("Which grid is which?"),
        grids.map((grid) => gridView(session, grid)),
      ),
    foulRuleOf(session),
    state.takes_offers && card(tr("Offers"), offersView(edits, state)),
    offersChoiceView(session),
    state.ruling && duringView(match),
    state.files.length > 0 && filesView(session),
    state.revision > 0 &&
      button("trash", tr("Delete this match"), () => deleteMatch(session.id, () => go(listOf(session.id))), {
        class: "danger",
      }),
  ];
}

function addPlayerView(match, player) {
  const add = () => {
    match.addedPlayers.push(player);
    redraw();
    document.getElementById(`name-${player}`).focus();
  };
  return player && button("plus", tr("Add a player"), add);
}

function playerView(edits, player) {
  const args = { player };
  const needsMinus = edits.session.state.ruling?.players.some(({ total }) => total < 0); // a number pad has none
  return h(
    `div.pair.player-${player}`,
    null,
    edits.field({
      id: `name-${player}`,
      label: tr("Name of player {player}", args),
      call: "name",
      args,
      maxlength: 40,
      autocapitalize: "words",
    }),
    edits.field({
      id: `claim-${player}`,
      label: tr("{player} counted", args),
      call: "claim",
      args,
      inputmode: needsMinus ? "text" : "numeric",
    }),
  );
}

function swapView(session) {
  const { papers, players } = session.state;
  const first = papers.find(({ movable }) => movable);
  const player = players.find((one) => one !== first?.role[0]);
  return [
    h("p.quiet", null, tr("Counted something else? Enter your own total, and the ruling looks for the difference.")),
    first && button("people", tr("Swap the two sheets"), () => session.tap("seat_first", { player })),
  ];
}

export function foulRuleOf(session) {
  const { fouls, ruling } = session.state;
  return foulRuleView(fouls, (value) => session.tap("fouls", { value }), ruling?.fouls_rank_last);
}

/** With `ranksLast`, no foul can be taken out of a total, and so two of the rules are one. */
export function foulRuleView(chosen, choose, ranksLast = false) {
  const last = ["remove", tr("A foul ranks last"), tr("A player with a foul ranks below all who have none.")];
  const remove = ["remove", tr("Take the fouls out"), tr("What a foul gained does not count.")];
  const count = ["count", tr("Count the sheets as written"), tr("Fouls are named, and change nothing.")];
  const forfeit = ["forfeit", tr("A foul loses the match"), tr("If both players fouled, the fouls are taken out.")];
  const choices = ranksLast ? [last, count] : [remove, count, forfeit];
  return radios(
    "fouls",
    tr("What does a foul cost?"),
    choices,
    ranksLast && chosen === "forfeit" ? "remove" : chosen,
    choose,
  );
}

function offersView(edits, { own_offers }) {
  return edits.field({
    id: "offers",
    label: tr("The eight offers of Split & Fit"),
    call: "offers",
    placeholder: own_offers ?? "A:IO B:LT A:IS B:LO A:ST B:IL A:OT B:LS",
    hint: own_offers
      ? tr("The match has its own. Leave this empty to use them.")
      : tr("For each round, who picks first and the two pieces."),
    autocapitalize: "characters",
    spellcheck: "false",
  });
}

function duringView(match) {
  const { session, uploads } = match;
  const { ruling, final } = session.state;
  const addEarlier = (files) => {
    uploads.add(files, true);
    match.openTab("ruling");
  };
  return card(
    tr("During the game"),
    (ruling.can_end || final) &&
      h(
        "label.choice",
        null,
        h("input", { type: "checkbox", checked: final, onchange: () => session.tap("final", { value: !final }) }),
        h(
          "span",
          null,
          tr("The game is over"),
          h("small", null, tr("Name a winner, even if the sheets look unfinished.")),
        ),
      ),
    h("p.quiet", null, tr("Photograph the sheets again at any time. The ruling checks what changed in between.")),
    button("picture", tr("Add an earlier photo"), () => chooseFiles(addEarlier)),
  );
}

function filesView(session) {
  const { files, has_photos } = session.state;
  const row = ({ id, name, role }) =>
    h(
      "li.row",
      null,
      h("span.grow", null, name, h("small", null, role)),
      iconButton("close", tr("Take {file} out of the match", { file: name }), () =>
        session.tap("remove", { file: id }),
      ),
    );
  const forget = () =>
    confirm(
      tr("Delete the photos?"),
      tr("The ruling stays, and you can still correct it. This cannot be undone."),
      tr("Delete the photos"),
      () => session.tap("forget_photos"),
    );
  return card(
    tr("Photos and files"),
    h("ul.rows", null, files.map(row)),
    has_photos && button("trash", tr("Delete the photos, keep the ruling"), forget),
  );
}

export function deleteMatch(id, then) {
  confirm(
    tr("Delete this match?"),
    tr("Its photos and its result go for good. This cannot be undone."),
    tr("Delete"),
    () =>
      attempt(async () => {
        await ask("delete", { match: id });
        then();
      }),
  );
}
