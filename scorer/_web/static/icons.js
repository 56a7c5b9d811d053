// Line drawings on a grid of 24 by 24.

import { h } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";
const PATHS = {
  alert: "M12 4L2.5 20h19zM12 10v4.5M12 17.3v.2",
  back: "M15 5l-7 7l7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7z",
  check: "M4.5 12.5l5 5l10-11",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M4 20h16",
  erase: "M9 5h12v14H9l-6.5-7zM12 9.5l5 5M17 9.5l-5 5",
  flag: "M6 21V4h13l-3 4.5l3 4.5H6",
  globe: `${RING}M3 12h18M12 3c-4.5 5-4.5 13 0 18c4.5-5 4.5-13 0-18`,
  info: `${RING}M12 11v5.5M12 7.5v.2`,
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  minus: "M5 12h14",
  pencil: "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5",
  people:
    "M9 4.5a3.2 3.2 0 1 0 0 6.5a3.2 3.2 0 0 0 0-6.5zM2.5 20c0-8 13-8 13 0M16 5c3.5 .5 3.5 5.5 0 6M18 14.5c2.3 .9 3.5 2.8 3.5 5.5",
  picture: "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 4.5M15.5 9v.2",
  plus: "M12 5v14M5 12h14",
  podium: "M9 20V5h6v15M9 11H3v9h18v-6h-6",
  redo: "M15 5l5 5l-5 5M20 10H9a5 5 0 0 0 0 10h4",
  share: "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2",
  sheet: "M5 3h14v18H5zM8.5 7h7v7h-7zM12 7v7M8.5 10.5h7M8.5 17.5h7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "M9 5l-5 5l5 5M4 10h11a5 5 0 0 1 0 10h-4",
};

export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

export function iconButton(name, label, onclick, more = {}) {
  return h("button.round", { "aria-label": label, title: label, onclick, ...more }, icon(name));
}
