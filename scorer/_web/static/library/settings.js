// The choice of language.

import { loadGames } from "../games.js";
import { radios } from "../parts.js";
import { attempt, loadWords } from "../referee.js";
import { remember } from "../remembered.js";
import { redraw } from "../screen.js";
import { LANGUAGES, language, tr } from "../words.js";

export function settingsView() {
  const note = tr("Translated by a language model, and not checked by a person.");
  const choices = Object.entries(LANGUAGES).map(([code, name]) => [code, name, code !== "en" && note]);
  return radios("language", tr("The language of the page and the rulings"), choices, language, async (code) => {
    remember("language", code);
    await Promise.all([attempt(() => loadWords(code)), loadGames(code)]);
    redraw();
  });
}
