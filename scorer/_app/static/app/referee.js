// The page's side of worker.js.

import { tr } from "../words.js";

let worker = null;
const open = new Map(); // how to fail each request that has no answer yet

export const isBusy = () => open.size > 0;

export function ask(kind, request, transfer = []) {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => stop("StartError");
  }
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    open.set(port1, reject);
    port1.onmessage = ({ data: { answer, failure } }) => {
      if (failure && failure !== "QuotaExceededError") return stop(failure);
      open.delete(port1);
      port1.close();
      if (failure) reject(new Error(sentence(failure)));
      else resolve(answer);
    };
    worker.postMessage([kind, request], [port2, ...transfer]);
  });
}

// After a fault, such as memory running out, Python cannot be trusted. The next request starts another from the book.
function stop(failure) {
  worker?.terminate();
  worker = null;
  for (const reject of open.values()) reject(new Error(sentence(failure)));
  open.clear();
}

function sentence(failure) {
  if (failure === "QuotaExceededError") {
    return tr(
      "The phone's storage is full, so this was not saved. Your matches are safe. Delete an old one or free some space, and try again.",
    );
  }
  if (failure === "StartError") {
    return tr("Scorer could not start. Check the connection, close other tabs, or update the browser.");
  }
  return tr("Something went wrong, perhaps for lack of memory. Your matches are safe. Try again.");
}
