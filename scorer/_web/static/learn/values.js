// The values that a sheet prints, such as costs and stars, to confirm or change beside the blank page.

import { h } from "../dom.js";
import { tr } from "../words.js";

export function valuesView(lesson) {
  const { form } = lesson.page;
  const { entered } = lesson;
  const given = Object.fromEntries(form.flatMap(({ entries }) => entries.map(({ key, value }) => [key, value])));
  const valueOf = (key) => entered[key] ?? given[key];
  const isShown = ({ needs }) => Object.entries(needs).every(([key, least]) => valueOf(key) >= least);
  const groupView = ({ title, is_row, entries }) =>
    entries.some(isShown) &&
    h(
      "fieldset.entries",
      { class: is_row && "spaces" },
      h("legend", null, title),
      entries.map((entry) => isShown(entry) && entryView(entry, valueOf(entry.key), lesson)),
    );
  return h("div.form.steady", { tabindex: 0, role: "group", "aria-label": tr("The values") }, form.map(groupView));
}

function entryView({ key, label, choices }, value, lesson) {
  const id = `value-${key}`;
  const oninput = ({ target }) => {
    lesson.entered[key] = target.value;
    lesson.changed();
  };
  const options = choices.map(([value, words]) => h("option", { value }, words));
  return h(
    "div.field",
    { class: choices.length === 0 && "wide" },
    h("label", { for: id }, label),
    choices.length > 0
      ? h("select", { id, value, oninput }, options)
      : h("input", { id, value, oninput, inputmode: "numeric", autocomplete: "off" }),
  );
}
