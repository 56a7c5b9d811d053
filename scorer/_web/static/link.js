// The page's one way to the referee. This one asks the server; `scorer app` replaces it with one that asks a worker.

import { tr } from "./words.js";

const FORBIDDEN = 403;
const BUSY = 503;
const RETRY_MS = 2000;

/** Other phones can change a match. */
export const shared = true;

/** What kits print, so that players find the page again. A server's link is a secret, and is never printed. */
export const address = null;

/** Called once the page is drawn, with `addPhotos`, `notice` and `setCamera`. A server needs none of them. */
export function start(page) {}

/** Resolves to the referee's answer: an object, or a File. `onProgress` gets the share of `blob` that is sent. */
export async function call(name, args, blob = null, onProgress = () => {}) {
  const address = `call/${name}?${new URLSearchParams({ with: JSON.stringify(args) })}`;
  // With `keepalive`, an edit is saved even when the page is closing.
  const sending = blob ? upload(address, blob, onProgress) : fetch(address, { method: "POST", keepalive: true });
  const response = await sending.catch(() => {
    const text = tr("The computer cannot be reached. Check the Wi-Fi, and that Scorer still runs on it.");
    throw new Error(text, { cause: "unreachable" });
  });
  if (response.status === BUSY) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return call(name, args, blob, onProgress);
  }
  const [fileName, type] = ["X-File-Name", "Content-Type"].map((header) => response.headers.get(header));
  if (fileName) return new File([await response.blob()], decodeURIComponent(fileName), { type });
  if (type === "application/json") return response.json();
  if (response.status === FORBIDDEN) {
    throw new Error(tr("The computer no longer knows this phone. Scan its QR code again."));
  }
  throw new Error(tr("Something went wrong on the computer. Try again."));
}

// Not by `fetch`, which cannot tell how far an upload is.
function upload(address, blob, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
    request.onerror = reject;
    request.onload = () => {
      const headers = { "Content-Type": request.getResponseHeader("Content-Type") };
      resolve(new Response(request.response, { status: request.status, headers }));
    };
    request.send(blob);
  });
}
