// The large parts, which the site has gzipped and in pieces. runtime.py describes that.

import { PIECES } from "../parts/pieces.js";
import { RELEASE } from "./release.js";

const CACHE = `scorer ${new URL("..", import.meta.url)}`; // the service worker's, which drops what old releases kept

const keyOf = (name) => new URL(`../kept/${name}?${RELEASE}`, import.meta.url);

// Keeping is only for speed, so it may fail.
export async function keep(name, blob) {
  try {
    await (await caches.open(CACHE)).put(keyOf(name), new Response(blob));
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

async function fetchPiece(name, index) {
  const response = await fetch(new URL(`../parts/${name}.${index}`, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.blob();
}
