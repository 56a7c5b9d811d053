// Typing a whole number. It has keys of its own, because a phone's number pad has no minus and covers the close-up.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../screen.js";
import { tr } from "../words.js";

const [LEAST, MOST] = [-99, 999]; // the referee's WHOLE_NUMBERS

/** `draft` keeps what is typed: `{text, isWrong}`. `choose` gets the number's text, or "" for a blank. */
export function keypadView(draft, current, choose) {
  const type = (text) => {
    Object.assign(draft, { text, isWrong: false });
    redraw();
  };
  const key = (face, next, label = null) =>
    h("button.steady", { type: "button", "aria-label": label, onclick: () => type(next(draft.text)) }, face);
  const digits = (row) => [...row].map((digit) => key(digit, (text) => text + digit));
  const onsubmit = (event) => {
    event.preventDefault();
    const text = (draft.text || current).normalize("NFKC").trim().replace(/[–—−]/, "-");
    if (text === "") return choose("");
    if (/^[+-]?\d+$/.test(text) && text >= LEAST && text <= MOST) return choose(String(Number(text)));
    draft.isWrong = true;
    redraw();
  };
  const input = h("input", {
    value: draft.text,
    oninput: ({ target }) => type(target.value),
    onkeydown: (event) => event.key === "Enter" && !event.repeat && onsubmit(event), // also while taps are held
    placeholder: current || tr("blank"),
    inputmode: "none",
    autocomplete: "off",
    autofocus: true,
    "aria-label": tr("The number in the box"),
    "aria-invalid": draft.isWrong,
  });
  const problem = tr("Type a whole number from {least} to {most}.", { least: LEAST, most: MOST });
  return h(
    "form.stack.keypad",
    { onsubmit },
    h(
      "div.field",
      null,
      h("div.row", null, input, h("button.primary", null, tr("Save"))),
      draft.isWrong && h("small.problem", { role: "alert" }, problem),
    ),
    h(
      "div.keys.pad",
      null,
      digits("12345"),
      key(icon("erase"), (text) => text.slice(0, -1), tr("Delete the last digit")),
      digits("67890"),
      key("−", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`), tr("Minus")),
    ),
    h("button", { type: "button", onclick: () => choose("") }, tr("blank")),
  );
}
