// Serves the app from the phone. `scorer app` puts RELEASE and FILES ({path: [SHA-256, bytes]}) above this line.
// A file is kept under its checksum, so an update or a second try fetches only what is missing. Matches are not here.

const CACHE = `scorer ${registration.scope}`;
const AT_ONCE = 4; // files; each is in memory until its checksum is known
const STALLED_MS = 30_000; // without a byte
const REPORT_MS = 500;

let downloading = null; // resolves to how it has ended
let arrived = 0; // bytes

const keyOf = (path) => new URL(`${path}?${FILES[path][0]}`, registration.scope).href;
const bytesOf = (paths) => paths.reduce((sum, path) => sum + FILES[path][1], 0);

// The first release takes over at once, and the page then asks for the download. A later one must be whole first.
addEventListener("install", (event) => event.waitUntil(registration.active && download()));
addEventListener("activate", (event) => event.waitUntil(dropOldReleases().catch(console.error)));

// A browser ends an event after five minutes, and its worker with it. So the page asks again and again how the download
// goes, and each short event keeps the worker alive.
addEventListener("message", (event) => {
  if (event.data === "take over") return skipWaiting();
  downloading ??= download().then(
    () => "done",
    (error) => (error.name === "QuotaExceededError" ? "full" : "interrupted"),
  );
  event.waitUntil(report(event.ports[0]));
});

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).replace(registration.scope, "") || "index.html";
  if (Object.hasOwn(FILES, path)) event.respondWith(serve(path));
  if (path.startsWith("kept/")) event.respondWith(caches.match(event.request, { cacheName: CACHE })); // by app/parts.js
});

async function serve(path) {
  return (await caches.match(keyOf(path), { cacheName: CACHE })) ?? fetchWhole(path);
}

async function report(port) {
  const later = new Promise((resolve) => setTimeout(resolve, REPORT_MS));
  const [outcome] = await Promise.all([Promise.race([downloading, later]), clients.claim()]);
  if (outcome) downloading = null;
  port.postMessage({ outcome, share: arrived / bytesOf(Object.keys(FILES)) });
}

async function download() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(keyOf(path)));
  arrived = bytesOf(Object.keys(FILES)) - bytesOf(missing);
  const advance = (bytes) => (arrived += bytes);
  const fetchMissing = async () => {
    for (let path; (path = missing.shift());) await cache.put(keyOf(path), await fetchWhole(path, advance));
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchMissing));
  const failed = results.find((result) => result.reason);
  if (failed) throw failed.reason;
}

async function fetchWhole(path, advance = () => {}) {
  const response = await unlessStalled(fetch(path, { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader(); ;) {
    const { done, value } = await unlessStalled(reader.read());
    if (done) break;
    chunks.push(value);
    advance(value.length);
  }
  const content = await new Blob(chunks).arrayBuffer();
  // A half-published release or a Wi-Fi login page must not be kept. Some hosts add to HTML, so that is let pass.
  if (!path.endsWith(".html") && (await checksum(content)) !== FILES[path][0]) throw new Error(`${path} is not ours`);
  const type = path.endsWith(".js") ? "text/javascript" : (response.headers.get("Content-Type") ?? "");
  return new Response(content, { headers: { "Content-Type": type } });
}

function unlessStalled(promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, STALLED_MS, new Error("the download has stalled"));
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function checksum(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function dropOldReleases() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  const isOld = ({ url }) => !wanted.has(url) && !url.endsWith(RELEASE); // see app/parts.js
  await Promise.all((await cache.keys()).filter(isOld).map((request) => cache.delete(request)));
}
