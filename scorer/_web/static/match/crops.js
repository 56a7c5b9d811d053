// Close-ups of the photographed sheets.

import { h } from "../dom.js";
import { picture } from "../pictures.js";
import { attributes } from "./rects.js";

/** `face` is a sheet's photo, or its print. */
export function faceImage(session, sheet, face) {
  const [width, height] = face.size;
  const href = picture("sheet", { match: session.id, name: sheet.name, key: face.key });
  return href && h("image", { href, width, height });
}

export function cropsView(session, crops, label) {
  const views = crops.map(({ sheet: name, frame, rects }) => {
    const sheet = session.state.ruling.sheets.find((one) => one.name === name);
    return h(
      "svg.crop",
      { viewBox: frame.join(" "), role: "img", "aria-label": label, style: `--shape: ${frame[2] / frame[3]}` },
      faceImage(session, sheet, sheet.photo),
      rects.map((rect) => h("rect", attributes(rect))),
    );
  });
  return views.length > 0 && h("div.crops", null, views);
}
