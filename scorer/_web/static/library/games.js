// The games that users describe in files of their own. The book keeps them.

import { h } from "../dom.js";
import { chooseFile } from "../files.js";
import { iconButton } from "../icons.js";
import { button, card, confirm } from "../parts.js";
import { tr } from "../words.js";

/** `print` is called with `{name}`, where a game of one's own has its id. */
export function ownGamesView(library, print) {
  const row = ({ id, title: game, code }) => {
    const question = tr("Delete {game}?", { game });
    const loss = tr("Its matches stay. New photos of its card cannot be read without it.");
    const remove = () => confirm(question, loss, tr("Delete"), () => library.change("delete_game", { game: id }));
    return h(
      "li.row",
      { key: id },
      h("span.grow", null, h("bdi", null, game), h("small", null, tr("Code {code}", { code }))),
      iconButton("download", tr("Print the card of {game}", { game }), () => print({ name: id })),
      iconButton("trash", question, remove),
    );
  };
  const add = (file) => library.change("keep_game", { name: file.name }, file);
  return card(
    tr("Your own games"),
    h(
      "p.quiet",
      null,
      tr("A game file of a few lines describes a score card. Add one, print its card, and Scorer reads photos of it."),
    ),
    h("ul.rows", null, library.book.own_games.map(row)),
    button("plus", tr("Add a game file"), () => chooseFile(add)),
  );
}
