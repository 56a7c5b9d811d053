// Learning a sheet: where the reader is in the steps, and what each step asks of the referee.

import { switchKit } from "../library/kits.js";
import { notice } from "../notices.js";
import { ask, attempt } from "../referee.js";
import { go, redraw } from "../screen.js";
import { holdTaps } from "../taps.js";

export class Lesson {
  step = "game"; // then "blank", "values" if it prints any, and "area" for each page, and "check"
  games = null;
  game = null;
  offers = "";
  edition = null;
  pages = []; // from the referee's plan, each with its `outline` once it has a blank
  entered = {}; // the values that were changed, by their keys in the pages' forms
  at = { page: 0, area: 0 };
  wrong = null; // the area that the referee sent back, and why
  working = false;
  zoom = 1;

  get page() {
    return this.pages[this.at.page];
  }

  get area() {
    return this.page.areas[this.at.area];
  }

  async #work(task) {
    this.working = true;
    redraw();
    await holdTaps(attempt(task));
    this.working = false;
    redraw();
  }

  start() {
    return this.#work(async () => {
      this.games = (await ask("library")).games;
      [this.game] = Object.keys(this.games);
    });
  }

  plan() {
    return this.#work(async () => {
      const { setup: option } = this.games[this.game];
      const edition = option === "edition" ? this.edition : null;
      const args = { game: this.game, offers: option === "offers" ? this.offers : "", name: edition?.name };
      const { pages, setup } = await ask("learn_plan", args, edition);
      Object.assign(this, { pages, setup, entered: {}, step: "blank", at: { page: 0, area: 0 } });
    });
  }

  takeBlank(file) {
    return this.#work(async () => {
      const { blank, pages } = await ask("learn_blank", { name: file.name }, file);
      this.#useBlank({ blank, count: pages, index: 0 });
      this.name ??= file.name.replace(/\.\w+$/, "");
    });
  }

  #useBlank(file) {
    this.page.outline = { ...file, page: this.page.page, areas: {} };
  }

  turnTo(index) {
    this.#useBlank({ ...this.page.outline, index });
    redraw();
  }

  usePage() {
    if (this.page.form.length === 0) return this.outline();
    holdTaps();
    Object.assign(this, { step: "values", zoom: 1 });
    redraw();
  }

  /** The values say which areas there are, so the plan is made again. */
  async #confirmValues() {
    const { pages, setup } = await ask("learn_values", { game: this.game, setup: this.setup, entered: this.entered });
    for (const [index, page] of pages.entries()) {
      page.outline = this.pages[index].outline;
      const drawn = page.outline?.areas ?? {};
      for (const area of Object.keys(drawn)) if (!page.areas.some(({ id }) => id === area)) delete drawn[area];
    }
    Object.assign(this, { pages, setup, entered: {} });
  }

  outline() {
    return this.#work(async () => {
      if (this.step === "values") await this.#confirmValues();
      const { outline } = this.page;
      const { areas } = await ask("learn_propose", { game: this.game, setup: this.setup, outline });
      outline.areas = { ...areas, ...outline.areas };
      Object.assign(this, { step: "area", zoom: 1 });
      this.at.area = 0;
    });
  }

  next() {
    holdTaps();
    const wasWrong = this.wrong;
    this.wrong = null;
    if (wasWrong) return this.learn();
    if (this.at.area + 1 < this.page.areas.length) this.at.area += 1;
    else return this.nextPage();
    redraw();
  }

  nextPage() {
    if (this.at.page + 1 === this.pages.length) return this.learn();
    const { outline } = this.page;
    Object.assign(this, { step: "blank", at: { page: this.at.page + 1, area: 0 } });
    if (!this.page.outline && outline.index + 1 < outline.count)
      this.#useBlank({ ...outline, index: outline.index + 1 });
    redraw();
  }

  back() {
    notice("failure", null);
    this.wrong = null;
    if (this.step === "game") return go("sheets");
    if (this.step === "check") this.step = "area";
    else if (this.step === "area" && this.at.area > 0) this.at.area -= 1;
    else if (this.step === "area" && this.page.form.length > 0) this.step = "values";
    else if (this.step !== "blank") this.step = "blank";
    else if (this.at.page === 0) this.step = "game";
    else
      Object.assign(this, {
        step: "area",
        at: { page: this.at.page - 1, area: this.pages[this.at.page - 1].areas.length - 1 },
      });
    redraw();
  }

  learn() {
    return this.#work(async () => {
      const outlines = this.pages.map(({ outline }) => outline);
      const { wrong, ...drafts } = await ask("learn", { game: this.game, setup: this.setup, outlines });
      if (!wrong) return Object.assign(this, { drafts, step: "check", zoom: 1 });
      const page = this.pages.findIndex((one) => one.page === wrong.page);
      const area = this.pages[page].areas.findIndex(({ id }) => id === wrong.area);
      Object.assign(this, { wrong, step: "area", at: { page, area } });
    });
  }

  keep() {
    return this.#work(async () => {
      const { kit } = await ask("keep_kit", {
        name: this.name.trim() || this.games[this.game].title,
        draft: this.drafts.kit,
      });
      switchKit(kit, true);
      go("sheets");
    });
  }
}
