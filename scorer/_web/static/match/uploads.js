// Sends files, has them read, and shows what became of each.

import { h } from "../dom.js";
import { gameFilesFirst } from "../files.js";
import { shared } from "../link.js";
import { banner } from "../notices.js";
import { Refusal, attempt } from "../referee.js";
import { kitsOff } from "../remembered.js";
import { go, randomId, redraw } from "../screen.js";
import { tr } from "../words.js";

const WAIT_MS = 300; // before asking again about a photo that is being read for another phone
const BAD = ["refused", "misfit", "partly"]; // outcomes

let forNextMatch = [];

export class Uploads {
  #sending = []; // {file, progress, problem?}
  #sent = new Map(); // by the id that the referee gave the file
  #oldReceipts = null; // the ids of those from before this visit
  #queue = Promise.resolve();
  #reading = false;

  constructor(session) {
    this.session = session;
    this.add(forNextMatch.splice(0));
  }

  /** One at a time, because their order says whose sheet is whose. */
  add(files, earlier = false) {
    const uploads = gameFilesFirst(files).map((file) => ({ file, earlier, progress: 0 }));
    this.#sending = [...this.#sending.filter((upload) => !(upload.problem instanceof Refusal)), ...uploads];
    this.#enqueue(uploads);
  }

  #retry() {
    const broken = this.#sending.filter(({ problem }) => problem && !(problem instanceof Refusal));
    for (const upload of broken) Object.assign(upload, { problem: null, progress: 0 });
    this.#enqueue(broken);
  }

  #enqueue(uploads) {
    uploads.forEach((upload, index) => (this.#queue = this.#queue.then(() => this.#send(upload, index === 0))));
    redraw();
  }

  async #send(upload, first) {
    const { file, earlier } = upload;
    const onProgress = (progress) => {
      upload.progress = progress;
      redraw();
    };
    try {
      const { uploaded } = await this.session.call("upload", { name: file.name, earlier, first }, file, onProgress);
      this.#sent.set(uploaded, file);
      this.#forget(upload);
    } catch (error) {
      upload.problem = error;
      redraw();
    }
  }

  #forget(upload) {
    this.#sending = this.#sending.filter((other) => other !== upload);
    redraw();
  }

  /** Whoever has the match open has its waiting files read, so a reload only pauses the reading. */
  async readWaiting() {
    if (this.#reading) return;
    this.#reading = true;
    await attempt(async () => {
      while (this.session.state.waiting.length > 0) {
        const { busy } = await this.session.call("read", { without_kits: kitsOff() });
        if (busy) await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
      }
    });
    this.#reading = false;
  }

  get working() {
    return this.session.state?.waiting.length > 0 || this.#sending.some((upload) => !upload.problem);
  }

  view() {
    const { receipts = [], waiting = [] } = this.session.state ?? {};
    if (this.session.state) this.#oldReceipts ??= receipts.map(({ id }) => id);
    const isNews = ({ id, outcome }) => BAD.includes(outcome) || !this.#oldReceipts.includes(id);
    return h(
      "div.stack.uploads",
      { role: "status" },
      receipts.filter(isNews).map((receipt) => this.#receiptView(receipt)),
      waiting.map(({ id, name }) =>
        banner({
          title: tr("Reading the photo…"),
          text: name,
          progress: true,
          cancel: () => this.session.tap("cancel", { file: id }),
        }),
      ),
      this.#sending.map((upload) => this.#sendingView(upload)),
    );
  }

  #sendingView(upload) {
    const { file, progress, problem } = upload;
    if (!problem && shared) return banner({ title: tr("Sending the photo…"), text: file.name, progress });
    if (!problem) return banner({ title: tr("Waiting for the referee…"), text: file.name, progress: true });
    return banner({
      title: tr("Not added: {file}", { file: file.name }),
      text: problem.message,
      bad: true,
      actions: problem instanceof Refusal ? [] : [{ label: tr("Try again"), run: () => this.#retry() }],
      dismiss: () => this.#forget(upload),
    });
  }

  #receiptView({ id, file: fileId, outcome, title, text }) {
    const file = this.#sent.get(fileId);
    const elsewhere = () => {
      forNextMatch = [file];
      this.session.tap("dismiss", { receipt: id });
      go(`m/${randomId()}`);
    };
    return banner({
      title,
      text,
      good: ["taken", "retake"].includes(outcome),
      bad: BAD.includes(outcome),
      actions: outcome === "misfit" && file ? [{ label: tr("Start a new match with it"), run: elsewhere }] : [],
      dismiss: () => this.session.tap("dismiss", { receipt: id }),
    });
  }
}
