// The live camera: outlines the sheets that the referee finds, gives its advice, and takes the photo when it is good.

import { onBack } from "../back.js";
import { h } from "../dom.js";
import { language, tr } from "../words.js";
import { stamped } from "./stamp.js";

const WISHES = { video: { facingMode: "environment", width: { ideal: 4096 }, height: { ideal: 3072 } } };
const LOOK_PIXELS = 1400; // the longer side of a frame that is judged; the search for fiducials starts at this size
const MOST_MOVEMENT = 0.02; // of the frame, between two looks at a phone that is held still
const QUICK_LOOKS = 2; // that find no fiducials, before one that also seeks bare grids and learned kits
const PAUSE_MS = 80; // between looks, for the referee's other work
const JPEG_QUALITY = 0.92;

// The view opens before the camera has started, so that Back closes it and a second tap finds it there.
export async function openCamera(page, look) {
  if (document.querySelector(".viewfinder")) return;
  page.notice("camera", null);
  const view = drawView(() => take(snapshot(view.video)));

  // The view stays until the photo is encoded. Whoever has left it by then may be in another match.
  async function take(canvas) {
    if (view.shutter.disabled) return;
    view.shutter.disabled = true;
    const now = new Date();
    const name = `${tr("Photo")} ${now.toTimeString().slice(0, 8).replaceAll(":", ".")}.jpg`;
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
    if (!view.dialog.open) return;
    view.close();
    page.addPhotos([new File(stamped(blob, now), name, { type: blob.type })]);
  }

  try {
    view.video.srcObject = await navigator.mediaDevices.getUserMedia(WISHES);
  } catch (error) {
    if (view.dialog.open) refused(page, error);
    return view.close();
  }
  if (!view.dialog.open) return view.close(); // now there is a camera to stop
  view.video.srcObject.getVideoTracks()[0].onended = view.close;

  try {
    await view.video.play();
    view.shutter.disabled = false;
    const good = await watch(view, look);
    if (good) await take(good);
  } catch (error) {
    view.advice.textContent = error.message; // the shutter still works
  }
}

function refused(page, { name }) {
  const text =
    name === "NotAllowedError"
      ? tr("Scorer may not use the camera. Allow it in the browser's settings, or use the phone's own camera.")
      : tr("The camera cannot be started. Close other apps that use it, or use the phone's own camera.");
  const run = () => {
    page.notice("camera", null);
    const picker = h("input", { type: "file", accept: "image/*", capture: "environment" });
    picker.onchange = () => page.addPhotos([...picker.files]);
    picker.click();
  };
  page.notice("camera", { text, bad: true, action: { label: tr("Use the phone's camera"), run } });
}

function drawView(onShutter) {
  const video = Object.assign(h("video", { playsinline: true }), { muted: true });
  const outlines = h("svg", { "aria-hidden": "true" });
  const advice = h("p", { role: "status" }, tr("Point the camera at the sheets."));
  const shutter = h("button.take", { onclick: onShutter, disabled: true }, tr("Take it now"));
  const cancel = h("button", { onclick: close }, tr("Cancel"));
  const parts = [h("div.scene", {}, video, outlines), advice, h("div.choices", {}, cancel, shutter)];
  const dialog = h("dialog.viewfinder", { "aria-label": tr("Camera") }, parts);
  const dropLayer = onBack(close);
  dialog.onclose = close;
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, video, outlines, advice, shutter, close };

  function close() {
    for (const track of video.srcObject?.getTracks() ?? []) track.stop();
    dropLayer();
    dialog.close();
    dialog.remove();
  }
}

// Resolves to the very frame that was judged good, once two looks agree. Resolves to nothing when the view is closed.
async function watch(view, look) {
  const canvas = document.createElement("canvas");
  let [before, misses] = [null, 0];
  while (view.dialog.open) {
    snapshot(view.video, canvas);
    const zoom = Math.max(1, canvas.width / LOOK_PIXELS, canvas.height / LOOK_PIXELS);
    const [resizeWidth, resizeHeight] = [canvas.width, canvas.height].map((side) => Math.round(side / zoom));
    const frame = await createImageBitmap(canvas, { resizeWidth, resizeHeight, resizeQuality: "high" });
    const thorough = misses >= QUICK_LOOKS;
    const sheets = await look({ frame, language, zoom, thorough });
    if (!view.dialog.open) break;
    misses = sheets.length ? misses : (misses + 1) % (QUICK_LOOKS + 1);
    show(view, sheets, resizeWidth, resizeHeight);
    const isGood = sheets.length > 0 && sheets.every((sheet) => !sheet.trouble);
    const corners = sheets.flatMap((sheet) => sheet.outline.flat());
    if (isGood && isStill(before, corners)) return canvas;
    before = isGood ? corners : null;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

function snapshot(video, canvas = document.createElement("canvas")) {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return canvas;
}

function isStill(before, now) {
  return before?.length === now.length && now.every((at, i) => Math.abs(at - before[i]) < MOST_MOVEMENT * LOOK_PIXELS);
}

function show({ outlines, advice }, sheets, width, height) {
  outlines.setAttribute("viewBox", `0 0 ${width} ${height}`);
  outlines.replaceChildren(
    ...sheets.map(({ outline, trouble }) => h("path", { d: `M${outline.join("L")}Z`, class: trouble && "troubled" })),
  );
  const trouble = sheets.find((sheet) => sheet.trouble)?.trouble;
  const text = trouble ?? (sheets.length ? tr("Hold still…") : tr("Point the camera at the sheets."));
  if (advice.textContent !== text) advice.textContent = text; // or a screen reader would repeat it
}
