// Asks the referee, in the reader's language.

import { call } from "./link.js";
import { notice } from "./notices.js";
import { screen } from "./screen.js";
import { language, speak, tr } from "./words.js";

const MOST_BYTES = 100 * 2 ** 20; // the referee's limit; checking it here spares the upload

export class Refusal extends Error {}

let failure = null; // the one that the banner shows

/** Throws a Refusal when the referee says no, and an Error when it cannot be reached. */
export async function ask(name, args = {}, blob = null, onProgress = undefined) {
  if (blob?.size > MOST_BYTES) {
    throw new Refusal(tr("It is over the limit of {most} MiB. Send a smaller one.", { most: MOST_BYTES >> 20 }));
  }
  const answer = await call(name, { language, ...args }, blob, onProgress);
  if (failure?.cause === "unreachable") showFailure(null);
  if (answer.refused) throw new Refusal(answer.refused);
  return answer;
}

/** Runs `work`, and shows what stops it on the screen where it began. The banner goes with the next thing that works. */
export async function attempt(work) {
  const earlier = failure;
  const origin = Promise.resolve().then(() => screen); // a screen begins its work just before it is shown
  try {
    const result = await work();
    if (failure === earlier) showFailure(null);
    return result;
  } catch (error) {
    if (screen === (await origin)) showFailure(error);
  }
}

export function showFailure(error) {
  failure = error;
  notice("failure", error && { text: error.message, bad: true });
}

export async function loadWords(code = language) {
  speak(await ask("words", { language: code }));
}
