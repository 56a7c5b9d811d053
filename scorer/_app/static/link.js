// The page's one way to the referee, in the app: it asks a worker. _web/static/link.js describes the exports.

import { install } from "./app/offline.js";
import { ask } from "./app/referee.js";
import { tr } from "./words.js";

export const shared = false;
export const address = location.origin + new URL(".", import.meta.url).pathname;

const WRITTEN_AHEAD = ["words", "games"]; // by site.py, because the first screen needs them before Python is up

// A browser decodes at 4 bytes a pixel. A photo that ended the tab would wait in the book, and end it at each start.
const MOST_MEGAPIXELS = 120;

let installed;
const ready = new Promise((resolve) => (installed = resolve));

export async function start(page) {
  if (navigator.mediaDevices) useViewfinder(page).catch(console.debug);
  await install(page.notice);
  installed();
  await startReferee(page.notice);
}

// The first screen does not wait for it. Until it has come, the phone's own camera app takes the photo.
async function useViewfinder(page) {
  const { openCamera } = await import("./app/camera.js");
  page.setCamera(() => openCamera(page, look));
}

export async function call(name, args, blob = null, onProgress = () => {}) {
  if (WRITTEN_AHEAD.includes(name)) return writtenAhead(name, args.language);
  if (blob && (await megapixels(blob)) > MOST_MEGAPIXELS) {
    const most = MOST_MEGAPIXELS;
    return { refused: tr("It is over the limit of {most} megapixels. Save a smaller copy.", { most }) };
  }
  await ready;
  if (blob) navigator.storage?.persist?.().catch(console.debug); // now there is something to lose
  onProgress(1);
  return ask("call", { name, args, blob });
}

async function writtenAhead(name, language) {
  try {
    return await (await fetch(`app/${name}/${language}.json`)).json();
  } catch {
    throw new Error(tr("Scorer cannot be reached. Check the connection, and try again."));
  }
}

// Loading a picture does not decode it. What is no picture has none.
async function megapixels(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  return (image.naturalWidth * image.naturalHeight) / 1e6;
}

async function look(request) {
  await ready;
  return ask("look", request, [request.frame]);
}

async function startReferee(notice) {
  notice("start", { text: tr("Starting the referee…"), progress: true, stays: true });
  try {
    const { isKept } = await ask("start");
    const text = tr(
      "This browser keeps no matches, perhaps because the window is private. Export those that you want.",
    );
    notice("start", isKept ? null : { text, stays: true });
    document.documentElement.dataset.ready = "";
  } catch (error) {
    const action = { label: tr("Try again"), run: () => location.reload() };
    notice("start", { text: error.message, bad: true, stays: true, action });
  }
}
