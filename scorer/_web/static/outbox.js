// Changes on their way to the referee, in the order in which they were made. One that does not arrive is kept, also
// over a reload, and sent again. A banner says so until it has arrived, or the reader gives it up.

import { shared } from "./link.js";
import { notice } from "./notices.js";
import { Refusal, ask } from "./referee.js";
import { recall, remember } from "./remembered.js";
import { randomId } from "./screen.js";
import { tr, tr_n } from "./words.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 4000; // a network that is out of range does not fail, but keeps silent

let unsent = JSON.parse(recall("unsent") ?? "[]"); // {name, args, isKept?, resolve?, reject?}
let trouble = null; // why the first of them has not arrived
let isSending = false;
let retry = null;
const waiting = []; // for `sentOrStuck`

/** Resolves to the referee's answer, however late, or to null when the reader gives up. Rejects with a Refusal. */
export function send(name, args) {
  return new Promise((resolve, reject) => {
    unsent.push({ name, args: { ...args, once: randomId() }, resolve, reject });
    report();
    deliver();
  });
}

/** Resolves once every change has arrived, or the banner says that one has not. */
export function sentOrStuck() {
  return unsent.length === 0 || trouble ? Promise.resolve() : new Promise((resolve) => waiting.push(resolve));
}

async function deliver() {
  if (isSending || unsent.length === 0) return;
  isSending = true;
  clearTimeout(retry);
  const [change] = unsent;
  const slow = shared && setTimeout(() => report(tr("The computer does not answer.")), PATIENCE_MS);
  const outcome = await ask(change.name, change.args).catch((error) => error);
  clearTimeout(slow);
  isSending = false;
  if (outcome instanceof Error && !(outcome instanceof Refusal)) {
    if (shared) retry = setTimeout(deliver, RETRY_MS);
    return report(outcome.message);
  }
  unsent = unsent.filter((other) => other !== change);
  if (!(outcome instanceof Refusal)) change.resolve?.(outcome);
  else if (trouble || !change.reject) refusedLate(change, outcome);
  else change.reject(outcome);
  report();
  deliver();
}

// The reader has moved on by now, perhaps to another screen.
function refusedLate(change, { message }) {
  notice("unsaved", { title: tr("A change was not saved"), text: message, bad: true, stays: true });
  change.resolve?.(null);
}

function giveUp() {
  for (const change of unsent.splice(0)) change.resolve?.(null);
  report();
}

function report(cause = trouble) {
  trouble = unsent.length > 0 ? cause : null;
  // Only what is stuck is remembered: a browser finishes sending a change when the page is closed.
  if (trouble) for (const change of unsent) change.isKept = true;
  remember("unsent", JSON.stringify(unsent.filter(({ isKept }) => isKept)));
  if (trouble || unsent.length === 0) for (const resolve of waiting.splice(0)) resolve();
  notice(
    "unsent",
    trouble && {
      title: tr_n("{n} change is not saved yet", "{n} changes are not saved yet", unsent.length),
      text: trouble,
      bad: true,
      stays: true,
      actions: [
        { label: tr("Try again"), run: deliver },
        { label: tr("Discard"), run: giveUp },
      ],
    },
  );
}

deliver(); // what an earlier visit could not
