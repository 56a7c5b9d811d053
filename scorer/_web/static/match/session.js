// One open match: the referee's latest word on it, and the ways to change it.

import { shared } from "../link.js";
import { notice } from "../notices.js";
import { ask, attempt } from "../referee.js";
import { redraw } from "../screen.js";
import { holdTaps } from "../taps.js";

const POLL_MS = 1500;

export class Session {
  state = null; // see calls/state.py
  open = true;
  #lost = false;
  #changes = Promise.resolve();

  constructor(id, onState) {
    this.id = id;
    this.onState = onState;
  }

  async start() {
    await attempt(() => this.call("match"));
    while (shared && this.open) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (this.open && !document.hidden) await this.#poll();
    }
  }

  async #poll() {
    try {
      await this.call("match", { known: this.state?.revision });
      if (this.#lost) notice("failure", null);
      this.#lost = false;
      this.onState(this.state); // picks up a reading that the lost connection broke off
    } catch (error) {
      if (!this.#lost) notice("failure", { text: error.message, bad: true });
      this.#lost = true;
    }
  }

  /** Answers can overtake each other, so only a later one counts, unless the match was deleted. */
  async call(name, args = {}, blob = null, onProgress = undefined) {
    const state = await ask(name, { match: this.id, ...args }, blob, onProgress);
    const before = this.state;
    if (!state.unchanged && (!before || state.revision > before.revision || args.known === before.revision)) {
      this.state = state;
      redraw();
      this.onState(before);
    }
    return state;
  }

  /** Changes reach the referee in the order in which they were made. */
  change(name, args) {
    const done = this.#changes.then(() => this.call(name, args));
    this.#changes = done.catch(() => {});
    return done;
  }

  /** A change by one tap. */
  tap(name, args) {
    return holdTaps(attempt(() => this.change(name, args)));
  }

  settled() {
    return this.#changes;
  }
}
