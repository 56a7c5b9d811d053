// The sheets' pictures: close-ups, what was read, and the places to tap.

import { h } from "../dom.js";
import { picture } from "../pictures.js";
import { attributes, grown, isEdge } from "./rects.js";

const EDGE_REACH_MM = 3; // on each side of a dotted line
const MARKS = { x: "✕", spent: "▨", "#": "■", X: "✕" };

/** `face` is a sheet's photo, or its print, on which the reading is filled in. */
export function faceView(session, sheet, face) {
  const [width, height] = face.size;
  const href = picture("sheet", { match: session.id, name: sheet.name, key: face.key });
  return [
    href && h("image", { href, width, height }),
    h("g.values", null, face === sheet.print && valuesView(face.rects, session.state.ruling.fields)),
  ];
}

export function cropsView(session, crops, label) {
  const views = crops.map(({ sheet: name, frame, rects }) => {
    const sheet = session.state.ruling.sheets.find((one) => one.name === name);
    return cropView(frame, label, faceView(session, sheet, sheet.photo), rects.map(outlineView));
  });
  return views.length > 0 && h("div.crops", null, views);
}

/** A field among its neighbours, as far as `reach`. With `choose`, each of them can be tapped. */
export function fieldView(session, field, reach, choose = null) {
  const { sheets, fields } = session.state.ruling;
  const faceOf = (sheet) => sheet.photo ?? sheet.print;
  const sheet = sheets.find((one) => faceOf(one).rects[field]);
  if (!sheet) return null;
  const { rects } = faceOf(sheet);
  return cropView(
    grown(rects[field], reach),
    fields[field][0],
    faceView(session, sheet, faceOf(sheet)),
    outlineView(grown(rects[field], 1)),
    choose && targetsView(rects, fields, choose, "data-neighbour"),
  );
}

function cropView(frame, label, ...content) {
  const style = `--shape: ${frame[2] / frame[3]}`;
  return h("svg.crop", { viewBox: frame.join(" "), role: "img", "aria-label": label, style }, content);
}

const outlineView = (rect) => h("rect.outline", attributes(rect));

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
export function targetsView(rects, fields, choose, attribute) {
  const places = Object.entries(rects).filter(([field]) => fields[field]);
  places.sort(([, one], [, other]) => isEdge(one) - isEdge(other));
  return h(
    "g.targets",
    { onclick: ({ target }) => choose(target.getAttribute(attribute)) },
    places.map(([field, rect]) =>
      h("rect", { [attribute]: field, ...attributes(isEdge(rect) ? aroundEdge(rect) : rect) }),
    ),
  );
}

function aroundEdge([x, y, width, height]) {
  const reach = width ? EDGE_REACH_MM : -EDGE_REACH_MM;
  return [x + reach, y - reach, width - 2 * reach, height + 2 * reach];
}
