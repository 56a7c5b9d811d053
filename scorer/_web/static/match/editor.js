// The dialogs that correct a field.

import { h } from "../dom.js";
import { dialogView } from "../parts.js";
import { closeDialog, openDialog } from "../screen.js";
import { tr } from "../words.js";
import { fieldView } from "./crops.js";
import { keypadView } from "./keypad.js";

const AROUND_MM = 11; // enough of each neighbour to tap it
const THUMBNAIL_MM = 2;
const FEW_KEYS = 4;
const LONG_WORDS = 1; // characters; a longer answer gets a wider key

export function openEditor(session, field) {
  const draft = { text: "", isWrong: false };
  openDialog(() => editorView(session, field, draft));
}

/** For a foul that rests on these fields. A mark that was missed may be anywhere, so the sheets are offered too. */
export function openMisread(match, named) {
  const known = () => named.filter((field) => match.session.state.ruling?.fields[field]);
  if (known().length === 1) openEditor(match.session, known()[0]);
  else openDialog(() => misreadView(match, known()));
}

function misreadView(match, named) {
  const { session } = match;
  const { fields, menus, sheets = [] } = session.state.ruling ?? {};
  const row = (field) => {
    const [label, current, menu] = fields[field];
    const [, words] = menus[menu]?.find(([value]) => value === current) ?? [current, current || tr("blank")];
    return h(
      "button.place",
      { onclick: () => openEditor(session, field) },
      h("span", { "aria-hidden": true }, fieldView(session, field, THUMBNAIL_MM)),
      h("span.grow", null, label, h("small", null, tr("Read as: {value}", { value: words }))),
    );
  };
  const sheetButton = ({ name, title }) => {
    const onclick = () => {
      closeDialog();
      match.openTab(name);
    };
    return h("button", { onclick }, title);
  };
  return dialogView(
    tr("What was misread?"),
    named.map(row),
    h("p.quiet", null, tr("For another place, open its sheet and tap it there.")),
    h("div.actions", null, sheets.map(sheetButton)),
  );
}

function editorView(session, field, draft) {
  const { ruling } = session.state;
  if (!ruling?.fields[field]) return dialogView(tr("This sheet is no longer in the match."));
  const [label, current, menu] = ruling.fields[field];
  const set = (value) => {
    closeDialog();
    session.tap("fix", { fixes: { [field]: value } });
  };
  const keys = (own) => keysView(own, set, current);
  const choices = ruling.menus[menu];
  const single = choices?.filter(([value]) => !value.includes("+"));
  const double = choices?.filter(([value]) => value.includes("+")) ?? [];
  return dialogView(
    label,
    h(
      "div.crops",
      null,
      fieldView(session, field, AROUND_MM, (other) => openEditor(session, other)),
    ),
    h("small.hint", null, tr("Not this one? Tap its neighbour.")),
    single ? keys(single) : keypadView(draft, current, set),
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
