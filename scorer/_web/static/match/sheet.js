// One sheet, as photographed or as read, with the count drawn on it. A tap on a field corrects it.

import { h } from "../dom.js";
import { redraw } from "../screen.js";
import { tr } from "../words.js";
import { pinchable, zoomButtons } from "../zoom.js";
import { faceImage } from "./crops.js";
import { openEditor } from "./editor.js";
import { overlaysView } from "./overlays.js";
import { attributes } from "./rects.js";

const EDGE_REACH_MM = 3; // on each side of a dotted line
const MARKS = { x: "✕", spent: "▨", "#": "■", X: "✕" };

export function sheetView(match, sheet) {
  const { session } = match;
  const { fields } = session.state.ruling;
  const face = (match.asRead ? null : sheet.photo) ?? sheet.print;
  const { frame, overlays } = face;
  const onclick = ({ target }) => target.dataset.field && openEditor(session, target.dataset.field);
  return h(
    "main.viewer",
    { key: sheet.name },
    h(
      "div.stage",
      { tabindex: 0, role: "group", "aria-label": sheet.title, made: (stage) => pinchable(stage, match) },
      h(
        "svg.sheet",
        { viewBox: frame.join(" "), style: `--zoom: ${match.zoom}`, role: "img", "aria-label": sheet.title, onclick },
        faceImage(session, sheet, face),
        overlaysView(overlays, match.picked),
        h("g.values", null, face === sheet.print && valuesView(face.rects, fields)),
        h("g.targets", null, targetsView(face.rects, fields)),
      ),
      h("div.under", null, keyView(match, overlays), fieldList(session, face.rects, fields)),
    ),
    toolsView(match, sheet),
  );
}

const isEdge = ([, , width, height]) => !width || !height;

function valuesView(rects, fields) {
  const written = Object.entries(rects).filter(([field]) => fields[field]?.[1]);
  return written.map(([field, rect]) => {
    const [x, y, width, height] = rect;
    if (isEdge(rect)) return h("path", { d: `M${x} ${y}l${width} ${height}` });
    const text = MARKS[fields[field][1]] ?? fields[field][1];
    const size = Math.min(0.7 * height, (1.2 * width) / text.length, 11);
    return h("text", { x: x + width / 2, y: y + height / 2, "font-size": size }, text);
  });
}

// The lines come last, so that they lie on top of the spaces that they part.
function targetsView(rects, fields) {
  const places = Object.entries(rects).filter(([field]) => fields[field]);
  places.sort(([, one], [, other]) => isEdge(one) - isEdge(other));
  return places.map(([field, rect]) =>
    h("rect", { "data-field": field, ...attributes(isEdge(rect) ? aroundEdge(rect) : rect) }),
  );
}

function aroundEdge([x, y, width, height]) {
  const reach = width ? EDGE_REACH_MM : -EDGE_REACH_MM;
  return [x + reach, y - reach, width - 2 * reach, height + 2 * reach];
}

/** Every label, also those that found no room on the sheet. A tap on one shows its fields alone. */
function keyView(match, overlays) {
  const chip = ({ text, colour, legend }) => {
    const picked = match.picked?.text === text && match.picked.legend === legend;
    const onclick = () => {
      match.picked = picked ? null : { text, legend };
      redraw();
      document
        .querySelector(".overlay.picked")
        ?.scrollIntoView({ block: "center", inline: "center", behavior: "smooth" });
    };
    return h("button.chip", { style: `--colour: ${colour}`, "aria-pressed": picked, onclick }, text);
  };
  const legends = [...new Set(overlays.map(({ legend }) => legend))];
  const line = (legend) => {
    const distinct = new Map(overlays.filter((one) => one.legend === legend).map((one) => [one.text, one]));
    return h("li", null, h("span", null, legend), h("div.chips", null, [...distinct.values()].map(chip)));
  };
  return h("ul.key", null, legends.map(line));
}

/** The way to a field for a keyboard or a screen reader. */
function fieldList(session, rects, fields) {
  const ids = Object.keys(fields).filter((field) => rects[field]);
  const select = h(
    "select",
    { id: "field-list" },
    ids.map((field) => h("option", null, fields[field][0])),
  );
  const correct = () => openEditor(session, ids[document.getElementById("field-list").selectedIndex]);
  return h(
    "div.field",
    null,
    h("label", { for: "field-list" }, tr("Misread? Tap the place on the sheet, or choose it here.")),
    h("div.row", null, select, h("button", { onclick: correct }, tr("Correct"))),
  );
}

function toolsView(match, sheet) {
  const face = (label, asRead) => {
    const onclick = () => {
      match.asRead = asRead;
      redraw();
    };
    return h("button", { "aria-pressed": Boolean(match.asRead) === asRead, onclick }, label);
  };
  return h(
    "div.tools.steady",
    null,
    sheet.photo
      ? h("div.segments", null, face(tr("Photo"), false), face(tr("As read"), true))
      : h("small", null, tr("As read, without a photo")),
    h("span.grow"),
    zoomButtons(match),
  );
}
