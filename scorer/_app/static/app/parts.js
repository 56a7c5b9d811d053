// The large parts, which the site has gzipped and in pieces. runtime.py describes that.

import { PIECES } from "../parts/pieces.js";
import { RELEASE } from "./release.js";

const CACHE = `scorer ${new URL("..", import.meta.url)}`; // the service worker's, which drops what old releases kept
const WASM = "application/wasm";

const keyOf = (name) => new URL(`../kept/${name}?${RELEASE}`, import.meta.url);

function responseOf(name, blob) {
  return new Response(blob, { headers: name.endsWith(".wasm") ? { "Content-Type": WASM } : {} });
}

// Keeping is only for speed, so it may fail.
export async function keep(name, blob) {
  try {
    await (await caches.open(CACHE)).put(keyOf(name), responseOf(name, blob));
  } catch (error) {
    console.debug(error);
  }
}

export async function kept(name) {
  try {
    return await (await caches.match(keyOf(name), { cacheName: CACHE }))?.blob();
  } catch (error) {
    console.debug(error);
  }
}

// As a blob. It is put together and unzipped only once.
export async function fetchPart(name) {
  let blob = await kept(name);
  if (!blob) {
    const pieces = await Promise.all(Array.from({ length: PIECES[name] }, (_, index) => fetchPiece(name, index)));
    blob = await new Response(new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    await keep(name, blob);
  }
  return blob;
}

// A browser keeps the machine code that it has compiled only for what was fetched, so the service worker hands it over.
export async function fetchWasm(name) {
  const [blob, fetched] = [await fetchPart(name), await fetch(keyOf(name)).catch(console.debug)];
  return fetched?.headers.get("Content-Type") === WASM ? fetched : responseOf(name, blob);
}

async function fetchPiece(name, index) {
  const response = await fetch(new URL(`../parts/${name}.${index}`, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.blob();
}
