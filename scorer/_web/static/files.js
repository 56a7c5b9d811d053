// Files in, from the pickers and the camera, and files out, to the downloads or the share sheet.

import { h } from "./dom.js";
import { notice } from "./notices.js";
import { ask, attempt } from "./referee.js";
import { tr } from "./words.js";

const KEEP_DOWNLOAD_MS = 60_000; // Safari reads the file only once the reader has agreed
const [photos, camera, other] = ["photos", "camera", "other"].map((id) => document.getElementById(id));
let openCamera = () => camera.click();

export const takePhoto = () => openCamera();
export const choosePhotos = () => photos.click();

export function setCamera(open) {
  openCamera = open;
}

const isGameFile = ({ name }) => /\.toml(\.txt)?$/i.test(name); // as in _referee/uploads.py

/** A card is refused until its game file is known. */
export function gameFilesFirst(files) {
  return [...files].sort((one, other) => isGameFile(other) - isGameFile(one));
}

/** Photos can be picked, taken, dropped or pasted. */
export function onPhotos(take) {
  for (const input of [photos, camera]) input.onchange = () => handOver(input, take);
  handOver(photos, take); // picked while the page was loading
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = document.onpaste = (event) => {
    const { files } = event.dataTransfer ?? event.clipboardData;
    if (files.length === 0) return;
    event.preventDefault();
    take([...files]);
  };
}

/** For files that are not photos of the open match. */
export function chooseFiles(take, { multiple = true, folder = false } = {}) {
  Object.assign(other, { multiple, webkitdirectory: folder });
  other.onchange = () => handOver(other, take);
  other.click();
}

export function chooseFile(take) {
  chooseFiles(([file]) => take(file), { multiple: false });
}

function handOver(input, take) {
  const files = [...input.files];
  input.value = ""; // or else the same name, picked again, is no change
  if (files.length > 0) take(files);
}

export function download(name, args) {
  return prepare(name, args, save);
}

/** Browsers share only from a secure address, so elsewhere this downloads. */
export function share(name, args) {
  return prepare(name, args, (file) => (navigator.canShare?.({ files: [file] }) ? offer(file) : save(file)));
}

async function prepare(name, args, deliver) {
  notice("file", { text: tr("Preparing the file…"), progress: true, stays: true });
  const file = await attempt(() => ask(name, args));
  notice("file", null);
  if (file) deliver(file);
}

function save(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

async function offer(file) {
  notice("file", null);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (error.name === "NotAllowedError" && !navigator.userActivation?.isActive) {
      // Sharing must follow a tap at once, and preparing the file took too long.
      notice("file", { text: tr("The picture is ready."), action: { label: tr("Share"), run: () => offer(file) } });
    } else if (error.name !== "AbortError") {
      save(file);
    }
  }
}
