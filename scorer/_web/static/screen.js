// The screen that is open, and the dialog over it. Each is a function from the page's state to elements.

import { closeLayers, onBack } from "./back.js";
import { draw } from "./dom.js";
import { holdTaps } from "./taps.js";

const app = document.getElementById("app");
const dialog = document.getElementById("dialog");
let drawDialog = null;
let dropLayer = null;

/** It has `view()`, and may have `takeFiles(files)` and `leave()`. */
export let screen = null;

export function show(next) {
  screen?.leave?.();
  closeLayers();
  screen = next;
  redraw();
}

export function redraw() {
  if (screen) draw(app, [screen.view()]);
  if (drawDialog) draw(dialog, [drawDialog()]);
}

export function openDialog(view) {
  if (!drawDialog) dropLayer = onBack(closeDialog);
  drawDialog = view;
  dialog.replaceChildren(view());
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus({ preventScroll: true });
  holdTaps();
}

export function closeDialog() {
  if (!drawDialog) return;
  drawDialog = null;
  dropLayer();
  dialog.close();
  dialog.replaceChildren();
  holdTaps();
}

export async function go(route) {
  await closeLayers();
  location.hash = `/${route}`;
}

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

dialog.addEventListener("cancel", closeDialog);
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
