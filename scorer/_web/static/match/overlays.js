// The count drawn on a sheet. The referee has placed every outline and label; _report/drawing.py lists the kinds of item.

import { h } from "../dom.js";
import { attributes } from "./rects.js";

const PAINTERS = {
  box: ({ rect, colour, opacity, radius }) => h("rect", { ...attributes(rect), rx: radius, fill: colour, opacity }),
  lines: ({ segments, colour, width, dash }) =>
    h("path", {
      d: segments.map(([start, end]) => `M${start}L${end}`).join(""),
      stroke: colour,
      "stroke-width": width,
      "stroke-dasharray": dash || null,
    }),
  text: ({ x, y, size, colour, text }) => h("text", { x, y, "font-size": size, fill: colour }, text),
};

export function overlaysView(overlays, picked) {
  const paint = (items) => items.map((item) => PAINTERS[item.kind](item));
  const views = overlays.map(({ style, text, legend, shapes, labels }) => {
    const isPicked = picked?.text === text && picked.legend === legend;
    const classes = [style, isPicked && "picked", picked && !isPicked && "faded"];
    return h("g.overlay", { class: classes }, paint(shapes), h("g.label", null, paint(labels)));
  });
  return h("g", null, views);
}
