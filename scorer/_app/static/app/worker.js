// The referee's thread. It answers the requests of referee.js, one at a time.

import { fromBitmap } from "./decoder.js";
import { errands, withErrands } from "./errands.js";
import { free } from "./memory.js";
import { loadPython } from "./python.js";
import { BOOK, mountBook } from "./storage.js";

// The calls that make room, and so must work where there is none.
const DELETIONS = ["delete", "forget_photos", "evening_delete", "evening_drop", "delete_kit", "cancel"];

const started = start();
let queue = Promise.resolve();

async function start() {
  const { pyodide, Host, tidy } = await loadPython(errands);
  const storage = await mountBook(pyodide);
  const [host, allocate] = [Host(BOOK), pyodide.pyimport("scorer._app.phone.decoder.allocate")];
  return { host, storage, tidy, run: (attempt, how) => storage.using(() => withErrands(allocate, attempt), how) };
}

const ANSWERS = {
  start: ({ storage }) => ({ isKept: storage.isKept }),

  async call({ host, storage, run }, { name, args, blob }) {
    const data = blob ? new Uint8Array(await blob.arrayBuffer()) : undefined;
    const attempt = () => host.call(name, JSON.stringify(args), data);
    let answer = await run(attempt);
    if (storage.isFull && DELETIONS.includes(name)) answer = await run(attempt, { journalInMemory: true });
    free(data);
    if (storage.isFull) throw new DOMException("the book cannot grow", "QuotaExceededError");
    return typeof answer === "string" ? JSON.parse(answer) : new File([answer[2]], answer[0], { type: answer[1] });
  },

  async look({ host, run }, { frame, language, zoom, thorough }) {
    return JSON.parse(await run((room) => host.look(fromBitmap(frame, Infinity, room), language, zoom, thorough)));
  },
};

onmessage = ({ data: [kind, request], ports: [port] }) => {
  queue = queue.then(async () => {
    let referee;
    try {
      referee = await started;
      port.postMessage({ answer: await ANSWERS[kind](referee, request) });
    } catch (error) {
      console.error(error);
      port.postMessage({ failure: referee ? error.name : "StartError" });
    }
    await referee?.tidy().catch(console.error);
  });
};
