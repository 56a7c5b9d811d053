// Runs the calls of phone/opencv.py in OpenCV.js.

import createOpenCV from "../parts/opencv.js";
import { instantiating } from "./wasm.js";

// `heap` gives Python's memory, which moves when it grows.
export async function loadOpenCV(heap) {
  const create = await instantiating(createOpenCV, "opencv.wasm");
  let cv = await create();
  let aborted = false;
  let owned = []; // what the last call made in OpenCV's memory
  let waiting = []; // the Mats that Python has yet to take

  const own = (made) => (owned.push(made), made);
  const pair = (value) => (Array.isArray(value) ? value : [value ?? 0, value ?? 0]);

  function mat(described) {
    if (!described) return own(new cv.Mat());
    const made = unfilled(described);
    const [bytes, [address]] = [made.data, described];
    bytes.set(heap().subarray(address, address + bytes.length));
    return made;
  }

  function unfilled([, rows, columns, channels, depth]) {
    return own(new cv.Mat(rows, columns, depth + (channels - 1) * cv.CV_8UC2));
  }

  function draw(name, [[, described], ...others], rows) {
    const canvas = unfilled(described);
    const [start, end] = rows.map((row) => Math.min(row, canvas.rows) * canvas.cols * canvas.elemSize());
    const original = heap().subarray(described[0] + start, described[0] + end);
    canvas.data.set(original, start);
    cv[name](canvas, ...others.map(argument));
    original.set(canvas.data.subarray(start, end));
    return "[]";
  }

  function vector(type, items) {
    const made = own(new cv[type]());
    for (const item of items) made.push_back(item);
    return made;
  }

  function object([name, described, properties]) {
    return Object.assign(own(new cv[name](...described.map(argument))), properties);
  }

  function argument([type, value]) {
    switch (type) {
      case "plain":
        return value;
      case "out":
        return own(new cv[value]());
      case "Mat":
        return mat(value);
      case "MatVector":
        return vector(type, value.map(mat));
      case "KeyPointVector":
        return vector(
          type,
          value.map((keypoint) => ({ ...keypoint, pt: new cv.Point(...keypoint.pt) })),
        );
      case "Object":
        return object(value);
      case "Size":
        return new cv.Size(...pair(value));
      case "Point":
        return new cv.Point(...pair(value));
      case "Scalar":
        return [value, 0, 0, 0].flat().slice(0, 4);
      default:
        return cv[type].values[value]; // an enumeration
    }
  }

  function describe(value) {
    if (typeof value !== "object") return value;
    if (value instanceof cv.Mat) {
      if (value.empty()) return null;
      waiting.push(value);
      return { array: [value.rows, value.cols, value.channels(), value.depth()] };
    }
    if (!value.push_back) return Object.values(value).map(describe);
    const items = Array.from({ length: value.size() }, (_, index) => value.get(index));
    const [first] = items;
    if (!first) return { records: [[], []] };
    if (!first.delete) return { records: [Object.keys(first), items.map(describe)] };
    items.forEach(own);
    if (!(first instanceof cv.Mat)) return items.map(describe);
    const whole = own(new cv.Mat()); // it crosses in one piece, because a photo has thousands of contours
    cv.vconcat(value, whole);
    waiting.push(whole);
    return { arrays: [items.map((item) => item.rows), whole.cols, whole.channels(), whole.depth()] };
  }

  function free() {
    for (const made of owned) made.delete();
    owned = [];
    waiting = [];
  }

  return {
    constant: (name) => (typeof cv[name] === "number" ? cv[name] : undefined),

    // Answers with the results as JSON, or with nothing when OpenCV refuses.
    call(request) {
      const [name, described, owner, rows] = JSON.parse(request);
      try {
        if (rows) return draw(name, described, rows);
        const target = owner ? object(owner) : cv;
        const values = described.map(argument);
        const returned = target[name](...values);
        if (returned?.delete) own(returned);
        const outputs = values.filter((_, index) => ["out", "KeyPointVector"].includes(described[index][0]));
        return JSON.stringify([...(returned === undefined ? [] : [returned]), ...outputs].map(describe));
      } catch (error) {
        waiting = [];
        if (!(error instanceof WebAssembly.RuntimeError)) throw error;
        aborted = true;
      } finally {
        if (!waiting.length) free();
      }
    },

    take(address) {
      heap().set(waiting.shift().data, address);
      if (!waiting.length) free();
    },

    // This build aborts where C++ throws, and each abort loses a little of its stack. So start afresh when idle.
    async recover() {
      if (aborted) [cv, aborted] = [await create(), false];
    },
  };
}
