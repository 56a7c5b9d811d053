// Installs the service worker, shows how its download goes, and offers updates.

import { tr } from "../words.js";
import { isBusy } from "./referee.js";

const IDLE_POLL_MS = 500;
const SILENT_MS = 5000; // after which the service worker is asked again: the browser may have ended it
const RETRY_MS = 30_000;

// Resolves once the referee can start: from the phone's copy or, where there can be none, from the network.
export async function install(notice) {
  const say = (message) => notice("offline", message && { ...message, stays: true });
  const warn = (text) => say({ text });
  watchForUpdates(notice).catch(console.debug); // first, because a release that was withdrawn can never be completed
  for (;;) {
    const outcome = await download(say).catch(() => "unsupported");
    if (outcome === "done") {
      document.documentElement.dataset.offline = "";
      return say(null);
    }
    if (outcome === "unsupported") {
      return warn(
        tr("Here Scorer works only with a connection. For flight mode, open it by https in an ordinary window."),
      );
    }
    if (outcome === "full") {
      return warn(tr("The phone's storage is too full to keep Scorer for flight mode. Free some space and reload."));
    }
    await untilRetry(say);
  }
}

// A phone that has a poor signal is never said to be offline, so it is not said to be back either.
function untilRetry(say) {
  return new Promise((run) => {
    const text = tr("The download was interrupted. What has arrived is kept. Check the connection and try again.");
    say({ text, bad: true, action: { label: tr("Try again"), run } });
    addEventListener("online", run, { once: true });
    setTimeout(run, RETRY_MS);
  });
}

// Asks the service worker to fetch whatever it lacks: all on a first visit, and usually nothing later.
async function download(say) {
  const workers = navigator.serviceWorker;
  if (!workers.controller) {
    const registration = await workers.register("service-worker.js").catch((error) => {
      if (error.name !== "TypeError") throw error; // which is how a failed fetch shows
      return null;
    });
    if (registration === null) return "interrupted";
    if (!registration.scope) return "unsupported";
  }
  for (;;) {
    const { outcome, share } = await report((await workers.ready).active);
    if (outcome) return outcome;
    if (share === undefined) continue;
    const percent = Math.floor(100 * share);
    say({ text: tr("Downloading Scorer, once only: {percent}%", { percent }), progress: share });
  }
}

function report(worker) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("download", [port2]);
    setTimeout(resolve, SILENT_MS, {});
  });
}

// A new release downloads beside the old one, and takes over when asked or when every tab is closed.
async function watchForUpdates(notice) {
  const registration = await navigator.serviceWorker.ready;
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    const run = () => registration.waiting?.postMessage("take over");
    const text = tr("A new version is ready. Your matches stay.");
    notice("update", { text, stays: true, action: { label: tr("Update"), run } });
  };
  const check = () => document.hidden || registration.update().catch(() => {}); // it fails in flight mode
  // A download that broke off, or that the browser ended for taking too long, goes on from what has arrived.
  const onChange = ({ target }) => (target.state === "redundant" ? setTimeout(check, RETRY_MS) : offer());
  const watch = () => registration.installing?.addEventListener("statechange", onChange);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  const running = registration.active;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (navigator.serviceWorker.controller !== running) setInterval(() => isBusy() || location.reload(), IDLE_POLL_MS);
  });
  document.addEventListener("visibilitychange", check);
  check();
}
