// The games and their rules, in the reader's language. They are here before the referee is.

import { ask, attempt } from "./referee.js";
import { redraw } from "./screen.js";
import { language } from "./words.js";

/** See calls/games.py. The app adds its `megabytes`, and its `ready` kits; see site.py. */
export let shelf = { games: [] };

export async function loadGames(code = language) {
  shelf = (await attempt(() => ask("games", { language: code }))) ?? shelf;
  redraw();
}
