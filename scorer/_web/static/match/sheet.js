// One sheet, as photographed or as read, with the count drawn on it. A tap on a field corrects it.

import { h } from "../dom.js";
import { redraw } from "../screen.js";
import { tr } from "../words.js";
import { pinchable, zoomButtons } from "../zoom.js";
import { faceView, targetsView } from "./crops.js";
import { openEditor } from "./editor.js";
import { overlaysView } from "./overlays.js";
import { isEdge } from "./rects.js";

const LEAST_TARGET_PX = 24.5; // WCAG asks for 24
const WIDEST_PX = 640; // of the stage, as in theme.css

export function sheetView(match, sheet) {
  const { session } = match;
  const { fields } = session.state.ruling;
  const face = (match.asRead ? null : sheet.photo) ?? sheet.print;
  const { frame, overlays } = face;
  match.zoom ??= firstZoom(face, fields);
  return h(
    "main.viewer",
    { key: sheet.name },
    h(
      "div.stage",
      { tabindex: 0, role: "group", "aria-label": sheet.title, made: (stage) => pinchable(stage, match) },
      h(
        "svg.sheet",
        { viewBox: frame.join(" "), style: `--zoom: ${match.zoom}`, role: "img", "aria-label": sheet.title },
        faceView(session, sheet, face),
        overlaysView(overlays, match.picked),
        targetsView(face.rects, fields, (field) => openEditor(session, field), "data-field"),
      ),
      h("div.under", null, keyView(match, overlays), fieldList(session, face.rects, fields)),
    ),
    toolsView(match, sheet),
  );
}

/** The least at which every box is large enough for a finger. */
function firstZoom({ frame, rects }, fields) {
  const boxes = Object.entries(rects).filter(([field, rect]) => fields[field] && !isEdge(rect));
  const leastMm = Math.min(...boxes.map(([, [, , width, height]]) => Math.min(width, height)));
  return Math.max(1, (LEAST_TARGET_PX / leastMm) * (frame[2] / Math.min(innerWidth, WIDEST_PX)));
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
