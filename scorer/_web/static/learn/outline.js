// Frames on a blank page, as fractions of it: x, y, width and height.
// A tap picks a group of boxes, one finger draws a frame, and two move the page.

import { h } from "../dom.js";
import { dialogView } from "../parts.js";
import { picture } from "../pictures.js";
import { openDialog, redraw } from "../screen.js";
import { tr } from "../words.js";

const GRIP_PX = 22; // a drag that starts this near a corner moves that corner
const LEAST_DRAG_PX = 10;
const NEAR_PX = 8; // a tap that misses a group by no more than this picks it
const SLIDER_STEPS = 400;
const FIRST_FRAME = [0.3, 0.3, 0.4, 0.2]; // for the sliders to start from

let drag = null; // {anchor, start, before, hasMoved}

export function outlineView(lesson) {
  const { blank, index, areas } = lesson.page.outline;
  const { id } = lesson.area;
  const src = picture("learn_preview", { blank, index });
  const frame = ([x, y, width, height], kind) =>
    h("div.frame", {
      class: kind,
      style: `left: ${100 * x}%; top: ${100 * y}%; width: ${100 * width}%; height: ${100 * height}%`,
    });
  const isFree = (group) => !Object.values(areas).some((rect) => overlap(rect, group));
  return h(
    "div.canvas",
    {
      onpointerdown: (event) => begin(event, areas, id),
      onpointermove: (event) => move(event, areas, id),
      onpointerup: (event) => end(event, lesson),
      onpointercancel: () => (drag = null),
    },
    src && h("img", { src, alt: tr("The blank page"), draggable: "false" }),
    lesson.page.groups.filter(isFree).map((group) => frame(group, "unnamed")),
    Object.entries(areas).map(([area, rect]) => frame(rect, area === id && "current")),
  );
}

/** Boxes that touch share their line, so only a good part of the smaller one counts. */
function overlap([x, y, width, height], [otherX, otherY, otherWidth, otherHeight]) {
  const shared = (start, length, other, otherLength) =>
    Math.min(start + length, other + otherLength) - Math.max(start, other) > Math.min(length, otherLength, 0.02) / 2;
  return shared(x, width, otherX, otherWidth) && shared(y, height, otherY, otherHeight);
}

function end(event, lesson) {
  const wasTap = drag && !drag.hasMoved && event.isPrimary;
  drag = null;
  if (wasTap) pick(place(event), lesson);
  else lesson.changed();
}

/** Of the groups there with the right number of boxes, a free one. Otherwise the area that has it must give it up. */
function pick({ box, point }, lesson) {
  const { areas } = lesson.page.outline;
  const { id } = lesson.area;
  const holders = (group) => Object.keys(areas).filter((other) => other !== id && overlap(areas[other], group));
  const missPx = ([x, y, width, height]) =>
    distancePx(box, point, [Math.min(Math.max(point[0], x), x + width), Math.min(Math.max(point[1], y), y + height)]);
  const near = lesson.page.choices[id].filter((group) => missPx(group) < NEAR_PX);
  near.sort((one, other) => missPx(one) - missPx(other));
  const group = near.find((one) => holders(one).length === 0) ?? near[0];
  for (const holder of group ? holders(group) : []) delete areas[holder];
  lesson.tapped(group);
}

function place(event) {
  const box = event.currentTarget.getBoundingClientRect();
  const within = (fraction) => Math.min(Math.max(fraction, 0), 1);
  return {
    box,
    point: [within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height)],
  };
}

function distancePx(box, [x, y], [otherX, otherY]) {
  return Math.hypot((x - otherX) * box.width, (y - otherY) * box.height);
}

function begin(event, areas, id) {
  if (!event.isPrimary) {
    // A second finger: the first was the start of a pinch, not of a frame.
    if (drag?.before) areas[id] = drag.before;
    else if (drag) delete areas[id];
    drag = null;
    return redraw();
  }
  const { box, point } = place(event);
  const [x, y, width, height] = areas[id] ?? [];
  const corners = areas[id]
    ? [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
      ]
    : [];
  const distances = corners.map((corner) => distancePx(box, corner, point));
  const nearest = distances.indexOf(Math.min(...distances));
  drag = { anchor: distances[nearest] < GRIP_PX ? corners[(nearest + 2) % 4] : point, start: point, before: areas[id] };
  event.currentTarget.setPointerCapture(event.pointerId);
}

function move(event, areas, id) {
  const { box, point } = place(event);
  if (!drag || !event.isPrimary) return;
  drag.hasMoved ||= distancePx(box, drag.start, point) >= LEAST_DRAG_PX;
  if (!drag.hasMoved) return;
  areas[id] = between(drag.anchor, point);
  redraw();
}

function between([x, y], [otherX, otherY]) {
  return [Math.min(x, otherX), Math.min(y, otherY), Math.abs(x - otherX), Math.abs(y - otherY)];
}

/** The same without dragging. */
export function edgeSliders(lesson) {
  const { areas } = lesson.page.outline;
  const { id, name } = lesson.area;
  const edges = () => {
    const [x, y, width, height] = areas[id] ?? FIRST_FRAME;
    return [x, y, x + width, y + height];
  };
  const slider = (label, side) => {
    const oninput = ({ target }) => {
      const moved = edges().with(side, target.value / SLIDER_STEPS);
      areas[id] = between(moved.slice(0, 2), moved.slice(2));
      lesson.changed();
    };
    const value = String(Math.round(edges()[side] * SLIDER_STEPS));
    return h("label.slider", null, label, h("input", { type: "range", max: SLIDER_STEPS, value, oninput }));
  };
  const open = () => openDialog(() => dialogView(name, [tr("Left"), tr("Top"), tr("Right"), tr("Bottom")].map(slider)));
  return h("button.plain", { onclick: open }, tr("Use sliders"));
}
