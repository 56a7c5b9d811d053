// The page's words, from the catalogue that the referee uses too. Babel finds them by these functions' names.

import { recall } from "./remembered.js";

export const LANGUAGES = { en: "English", de: "Deutsch", es: "Español" };

let messages = {};
export let language = preferred();

function preferred() {
  const wishes = [recall("language"), ...navigator.languages];
  return wishes.map((tag) => tag?.split("-")[0]).find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

export function speak(catalogue) {
  ({ language, messages } = catalogue);
  document.documentElement.lang = language;
}

export function tr(message, blanks = {}) {
  return filled(messages[message] ?? message, blanks);
}

/** `n` chooses the form, and fills the blank `{n}`. */
export function tr_n(singular, plural, n, blanks = {}) {
  const forms = messages[singular] ?? [singular, plural];
  return filled(forms[n === 1 ? 0 : 1], { n, ...blanks });
}

function filled(text, blanks) {
  return text.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}
