// Rectangles on a sheet: x, y, width and height in millimetres. A dotted line is one without width or height.

export function grown([x, y, width, height], by) {
  return [x - by, y - by, width + 2 * by, height + 2 * by];
}

export function attributes([x, y, width, height]) {
  return { x, y, width, height };
}

export const isEdge = ([, , width, height]) => !width || !height;
