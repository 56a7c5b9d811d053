// Small parts that several screens use.

import { h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { closeDialog, go, openDialog, randomId } from "./screen.js";
import { tr } from "./words.js";

export function card(title, ...content) {
  return h("section.card", null, h("h2", null, title), content);
}

/** A card that opens. */
export function fold(title, ...content) {
  return h("details.card", { key: title }, h("summary", null, title), content);
}

export function button(name, label, onclick, more = {}) {
  return h("button", { onclick, ...more }, icon(name), h("span", null, label));
}

export function newMatchButton() {
  return button("plus", tr("New match"), () => go(`m/${randomId()}`), {
    class: ["tonal", "new-match"],
    "aria-label": tr("New match"),
  });
}

export function empty(name, title, text) {
  return h("div.empty", null, icon(name), h("h2", null, title), h("p", null, text));
}

/** `choices` are `[value, label, explanation?]`. */
export function radios(name, legend, choices, chosen, choose) {
  const rows = choices.map(([value, label, explanation]) =>
    h(
      "label.choice",
      null,
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
      h("span", null, label, explanation && h("small", null, explanation)),
    ),
  );
  return h("fieldset.card", null, h("legend", null, legend), rows);
}

export function table({ title, header, rows }) {
  const row = ([first, ...rest]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", null, cell)),
    );
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": title },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          header.map((cell) => h(cell ? "th" : "td", null, cell)),
        ),
      ),
      h("tbody", null, rows.map(row)),
    ),
  );
}

/** Its heading has the focus at first, unless a field asks for it. */
export function dialogView(title, ...content) {
  const heading = h("h2.grow", { id: "dialog-title", tabindex: -1 }, title);
  return h("div.dialog", null, h("div.row", null, heading, iconButton("close", tr("Close"), closeDialog)), content);
}

/** Asks before something that cannot be undone. */
export function confirm(title, text, label, run) {
  const agree = () => {
    closeDialog();
    run();
  };
  openDialog(() =>
    dialogView(
      title,
      h("p", null, text),
      h("button.danger", { onclick: agree }, label),
      h("button", { onclick: closeDialog }, tr("Cancel")),
    ),
  );
}
