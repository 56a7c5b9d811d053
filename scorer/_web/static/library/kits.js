// The learned sheets. The book keeps them, and each browser can switch one off.

import { h } from "../dom.js";
import { chooseFile, download } from "../files.js";
import { iconButton } from "../icons.js";
import { button, card, confirm, dialogView } from "../parts.js";
import { kitsOff, remember } from "../remembered.js";
import { closeDialog, go, openDialog } from "../screen.js";
import { tr } from "../words.js";

export function switchKit(id, on) {
  const others = kitsOff().filter((other) => other !== id);
  remember("kits-off", JSON.stringify(on ? others : [...others, id]));
}

export function kitsView(library) {
  const { kits } = library.book;
  const remove = ({ id, name }) =>
    confirm(
      tr("Forget {sheet}?", { sheet: name }),
      tr("The matches that were played on it stay."),
      tr("Forget it"),
      () => library.change("delete_kit", { kit: id }),
    );
  const rename = ({ id, name }) => {
    const onsubmit = (event) => {
      event.preventDefault();
      closeDialog();
      library.change("rename_kit", { kit: id, name });
    };
    const input = { id: "kit-name", maxlength: 60, required: true, oninput: ({ target }) => (name = target.value) };
    const label = () => h("label", { for: "kit-name" }, tr("Name of this sheet"));
    openDialog(() =>
      dialogView(
        tr("Rename"),
        h(
          "form.renaming",
          { onsubmit },
          h("div.field", null, label(), h("input", { ...input, value: name })),
          h("button.primary", null, tr("Keep this name")),
        ),
      ),
    );
  };
  const row = (kit) =>
    h(
      "li.row",
      { key: kit.id },
      h(
        "label.choice.grow",
        null,
        h("input", {
          type: "checkbox",
          checked: !kitsOff().includes(kit.id),
          onchange: ({ target }) => switchKit(kit.id, target.checked),
        }),
        kit.name,
      ),
      iconButton("pencil", tr("Rename {sheet}", { sheet: kit.name }), () => rename(kit)),
      iconButton("download", tr("Download {sheet}", { sheet: kit.name }), () => download("kit_file", { kit: kit.id })),
      iconButton("trash", tr("Forget {sheet}?", { sheet: kit.name }), () => remove(kit)),
    );
  return card(
    tr("Sheets that you already own"),
    h("p.quiet", null, tr("Show Scorer a blank page once, and it reads photos of that sheet from then on.")),
    h("ul.rows", null, kits.map(row)),
    kits.length > 0 && h("small", null, tr("While one is ticked, hand-drawn grids are not looked for.")),
    button("pencil", tr("Learn a sheet"), () => go("learn"), { class: "primary" }),
    button("plus", tr("Add a kit file"), () => chooseFile((file) => library.change("keep_kit", { name: file.name }, file))),
  );
}
