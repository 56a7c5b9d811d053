// Text fields that save themselves. Each sends only its own value, so two phones do not erase each other's.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../screen.js";
import { tr } from "../words.js";

const PAUSE_MS = 400; // in the typing, after which it is saved

export class Edits {
  #drafts = new Map(); // by the field's id: {text, call, args, timer?, problem?, saved?}

  constructor(session) {
    this.session = session;
    document.onvisibilitychange = window.onpagehide = () => this.flush();
  }

  flush() {
    for (const draft of this.#drafts.values()) if (draft.timer) this.#save(draft);
  }

  /** `id` is its key in the state's `typed`. `call` and `args` are the change that saves it, without the value. */
  field({ id, label, call, args, hint, ...more }) {
    const value = this.session.state.typed[id];
    let draft = this.#drafts.get(id);
    if (draft?.saved && draft.saved.value !== value) draft = null; // it has been undone, or changed by another phone
    const typing = draft && (!draft.saved || document.activeElement.id === id);
    const oninput = ({ target }) => {
      clearTimeout(this.#drafts.get(id)?.timer);
      const next = { id, text: target.value, call, args };
      next.timer = setTimeout(() => this.#save(next), PAUSE_MS);
      this.#drafts.set(id, next);
      redraw();
    };
    const onblur = () => {
      const latest = this.#drafts.get(id);
      if (latest?.timer || latest?.problem) this.#save(latest);
    };
    return h(
      "div.field",
      null,
      h("label", { for: id }, label),
      h("input", {
        id,
        value: typing ? draft.text : value,
        oninput,
        onblur,
        onkeydown: ({ key, isComposing, target }) => {
          if (key === "Enter" && !isComposing) target.blur();
        },
        enterkeyhint: "done",
        autocomplete: "off",
        "aria-invalid": Boolean(draft?.problem),
        "aria-describedby": `${id}-status`,
        ...more,
      }),
      h("small", { id: `${id}-status`, role: "status", class: draft?.problem && "problem" }, status(draft) ?? hint),
    );
  }

  async #save(draft) {
    clearTimeout(draft.timer);
    draft.timer = null;
    try {
      const state = await this.session.change(draft.call, { ...draft.args, value: draft.text });
      if (state) Object.assign(draft, { problem: null, saved: { value: state.typed[draft.id] } });
      else if (this.#drafts.get(draft.id) === draft) this.#drafts.delete(draft.id);
    } catch (error) {
      draft.problem = error.message;
    }
    redraw();
  }
}

function status(draft) {
  if (!draft) return null;
  if (draft.problem) return tr("Not saved. {reason}", { reason: draft.problem });
  return draft.saved ? [icon("check"), tr("Saved")] : tr("Saving…");
}
