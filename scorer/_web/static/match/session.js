// One open match: the referee's latest word on it, and the ways to change it.

import { shared } from "../link.js";
import { send, sentOrStuck } from "../outbox.js";
import { ask, attempt, showFailure } from "../referee.js";
import { redraw } from "../screen.js";
import { holdTaps } from "../taps.js";

const POLL_MS = 1500;

export class Session {
  state = null; // see calls/state.py
  open = true;
  #lost = false;

  constructor(id, onState) {
    this.id = id;
    this.onState = onState;
  }

  async start() {
    await attempt(() => sentOrStuck().then(() => this.call("match")));
    while (shared && this.open) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (this.open && !document.hidden) await this.#poll();
    }
  }

  async #poll() {
    try {
      await this.call("match", { known: this.state?.revision });
      if (this.#lost && this.open) showFailure(null);
      this.#lost = false;
      this.onState(this.state); // picks up a reading that the lost connection broke off
    } catch (error) {
      if (!this.#lost && this.open) showFailure(error);
      this.#lost = true;
    }
  }

  async call(name, args = {}, blob = null, onProgress = undefined) {
    return this.#take(await ask(name, { match: this.id, ...args }, blob, onProgress), args.known);
  }

  /** Answers can overtake each other, so only a later one counts, unless the match was deleted. */
  #take(state, known = undefined) {
    const before = this.state;
    if (!state.unchanged && (!before || state.revision > before.revision || known === before.revision)) {
      this.state = state;
      redraw();
      this.onState(before);
    }
    return state;
  }

  /** Resolves to the new state once the change has arrived, or to null if it never does. */
  async change(name, args) {
    const state = await send(name, { match: this.id, ...args });
    return state && this.#take(state);
  }

  /** A change by one tap. */
  tap(name, args) {
    attempt(() => this.change(name, args));
    return holdTaps(sentOrStuck());
  }
}
