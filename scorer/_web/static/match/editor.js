// The dialog that corrects one field.

import { h } from "../dom.js";
import { dialogView } from "../parts.js";
import { closeDialog, openDialog } from "../screen.js";
import { tr } from "../words.js";
import { cropsView } from "./crops.js";
import { grown } from "./rects.js";

const AROUND_MM = 9;
const FEW_KEYS = 4;
const LONG_WORDS = 1; // characters; a longer answer gets a wider key

export function openEditor(session, field) {
  openDialog(() => editorView(session, field));
}

function editorView(session, field) {
  const { ruling } = session.state;
  if (!ruling?.fields[field]) return dialogView(tr("This sheet is no longer in the match."));
  const [label, current, menu] = ruling.fields[field];
  const set = (value) => {
    closeDialog();
    session.tap("fix", { fixes: { [field]: value } });
  };
  const keys = (choices) => keysView(choices, set, current);
  const single = ruling.menus[menu].filter(([value]) => !value.includes("+"));
  const double = ruling.menus[menu].filter(([value]) => value.includes("+"));
  return dialogView(
    label,
    cropsView(session, cropsOf(ruling, field), label),
    keys(single),
    double.length > 0 && h("details", null, h("summary", null, tr("Two numbers in one cell")), keys(double)),
  );
}

/** `choices` are `[value, words]`. A few get large keys, and many a keypad. */
export function keysView(choices, choose, current = undefined) {
  const key = ([value, words]) => {
    const pressed = current === undefined ? null : value === current;
    const wide = words.length > LONG_WORDS && "wide";
    return h("button", { value, class: wide, "aria-pressed": pressed, onclick: () => choose(value) }, words);
  };
  return h("div.keys", { class: choices.length > FEW_KEYS && "pad" }, choices.map(key));
}

function cropsOf({ sheets }, field) {
  return sheets
    .filter(({ photo }) => photo?.rects[field])
    .map(({ name, photo }) => ({
      sheet: name,
      frame: grown(photo.rects[field], AROUND_MM),
      rects: [grown(photo.rects[field], 1)],
    }));
}
