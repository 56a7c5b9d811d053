// Learning a sheet: where the reader is in the steps, and what each step asks of the referee.
// This browser remembers the lesson until its kit is kept, so that neither Back nor a reload loses it.

import { onBack } from "../back.js";
import { switchKit } from "../library/kits.js";
import { notice } from "../notices.js";
import { ask, attempt } from "../referee.js";
import { recall, remember } from "../remembered.js";
import { go, redraw } from "../screen.js";
import { holdTaps } from "../taps.js";
import { clearShelf, shelve, shelved } from "./shelf.js";

const NEW = {
  step: "game", // then "blank", "values" if it prints any, and "area" for each page, and "check"
  at: { page: 0, area: 0 },
  trail: [], // each earlier `step` and `at`, for Back
  game: null,
  offers: "",
  planned: null, // the game and offers that `pages` are for
  setup: null,
  pages: [], // from the referee's plan, each with its `outline` once it has a blank, and then `groups` and `choices`
  entered: {}, // the values that were changed, by their keys in the pages' forms
  name: null,
};

export class Lesson {
  games = null;
  edition = null;
  wrong = null; // the area that the referee sent back, and why
  hasMissed = false; // the last tap was on no group
  working = false;
  zoom = 1;
  #isOpen = true;

  get page() {
    return this.pages[this.at.page];
  }

  get area() {
    return this.page.areas[this.at.area];
  }

  changed() {
    if (!this.#isOpen) return;
    if (this.games) remember("lesson", JSON.stringify(Object.fromEntries(Object.keys(NEW).map((key) => [key, this[key]]))));
    redraw();
  }

  leave() {
    this.#isOpen = false;
  }

  async #work(task) {
    this.working = true;
    redraw();
    await holdTaps(attempt(task));
    this.working = false;
    this.changed();
  }

  /** Goes on to a step, from which Back returns. */
  #goTo(step, at = this.at) {
    if (!this.#isOpen) return;
    this.trail.push({ step: this.step, at: this.at });
    onBack(() => this.#return());
    const isSameView = step === this.step && at.page === this.at.page;
    Object.assign(this, { step, at, hasMissed: false, zoom: isSameView ? this.zoom : 1 });
    this.changed();
  }

  #return() {
    if (!this.#isOpen || this.trail.length === 0) return;
    notice("failure", null);
    Object.assign(this, this.trail.pop(), { wrong: null, hasMissed: false });
    if (this.step === "area") this.at.area = Math.min(this.at.area, this.page.areas.length - 1);
    this.changed();
  }

  back() {
    if (this.trail.length > 0) history.back();
    else go("sheets");
  }

  start() {
    Object.assign(this, structuredClone(NEW), JSON.parse(recall("lesson") || "{}"));
    return this.#work(async () => {
      const { games } = await ask("library");
      if (!(this.game in games)) Object.assign(this, structuredClone(NEW), { game: Object.keys(games)[0] });
      for (const blank of new Set(this.pages.map(({ outline }) => outline?.blank).filter(Boolean))) {
        const file = await shelved(blank);
        if (file) await ask("learn_blank", { name: file.name }, file);
      }
      const wasChecking = this.step === "check";
      if (wasChecking) Object.assign(this, this.trail.pop());
      if (this.#isOpen) for (const _ of this.trail) onBack(() => this.#return());
      this.games = games;
      if (wasChecking) await this.#learn();
    });
  }

  restart() {
    Object.assign(this, structuredClone(NEW), { game: this.game, edition: null });
    clearShelf();
    this.changed();
  }

  takeEdition(file) {
    Object.assign(this, { edition: file, planned: null });
    this.changed();
  }

  plan() {
    return this.#work(async () => {
      const { setup: option } = this.games[this.game];
      const edition = option === "edition" ? this.edition : null;
      const wanted = { game: this.game, offers: option === "offers" ? this.offers : "" };
      if (this.planned !== JSON.stringify(wanted)) {
        const plan = await ask("learn_plan", { ...wanted, name: edition?.name }, edition);
        if (JSON.parse(this.planned)?.game !== this.game) Object.assign(this, { pages: [], name: null });
        this.#follow(plan);
        this.planned = JSON.stringify(wanted);
      }
      this.#goTo("blank", { page: 0, area: 0 });
    });
  }

  /** A new plan keeps the blanks, and the frames of the areas that it still has. */
  #follow({ pages, setup }) {
    for (const [index, page] of pages.entries()) {
      const { outline, groups, choices } = this.pages[index] ?? {};
      const none = Object.fromEntries(page.areas.map(({ id }) => [id, []]));
      Object.assign(page, { outline, groups, choices: { ...none, ...choices } });
      for (const area of Object.keys(outline?.areas ?? {})) if (!(area in none)) delete outline.areas[area];
    }
    Object.assign(this, { pages, setup, entered: {} });
  }

  takeBlank(file) {
    return this.#work(async () => {
      const { blank, pages } = await ask("learn_blank", { name: file.name }, file);
      await shelve(blank, file);
      this.#useBlank({ blank, count: pages, index: 0 });
      this.name ??= file.name.replace(/\.\w+$/, "");
    });
  }

  #useBlank({ blank, count, index }) {
    this.page.outline = { blank, count, index, page: this.page.page, areas: {} };
  }

  turnTo(index, ofFile = this.page.outline) {
    this.#useBlank({ ...ofFile, index });
    this.changed();
  }

  usePage() {
    if (this.page.form.length === 0) this.outline();
    else this.#goTo("values");
  }

  outline() {
    return this.#work(async () => {
      const { game, at } = this;
      // The values say which areas there are, so the plan is made again.
      if (this.step === "values") this.#follow(await ask("learn_values", { game, setup: this.setup, entered: this.entered }));
      const page = this.pages[at.page];
      const { outline } = page;
      const { areas, listed, groups, choices } = await ask("learn_propose", { game, setup: this.setup, outline });
      if (Object.keys(outline.areas).length === 0) Object.assign(outline, { areas, listed });
      Object.assign(page, { groups, choices });
      if (this.at === at) this.#goTo("area", { page: at.page, area: Math.max(this.#nextOpen(-1, false), 0) });
    });
  }

  /** The next area without a frame, or -1. Those that are needed come first. */
  #nextOpen(after = this.at.area, evenOptional = true) {
    const { areas, outline } = this.page;
    const open = [...areas.keys()].filter((index) => !(areas[index].id in outline.areas));
    const needed = open.filter((index) => !areas[index].optional);
    const later = (indices) => indices.find((index) => index > after);
    return later(needed) ?? needed[0] ?? (evenOptional ? later(open) : null) ?? -1;
  }

  turnToArea(area) {
    this.wrong = null;
    this.#goTo("area", { page: this.at.page, area });
  }

  /** A tap goes straight on to the next area, but never to another screen. */
  tapped(group) {
    this.hasMissed = !group;
    if (group) this.page.outline.areas[this.area.id] = group;
    if (group && !this.wrong && this.#nextOpen() >= 0) {
      holdTaps();
      this.turnToArea(this.#nextOpen());
    } else this.changed();
  }

  skip() {
    delete this.page.outline.areas[this.area.id];
    this.next();
  }

  next() {
    if (this.wrong && this.#nextOpen(-1, false) < 0) this.#work(() => this.#learn());
    else if (this.#nextOpen() >= 0) this.turnToArea(this.#nextOpen());
    else this.nextPage();
  }

  nextPage() {
    if (this.at.page + 1 === this.pages.length) return this.#work(() => this.#learn());
    const { outline } = this.page;
    this.#goTo("blank", { page: this.at.page + 1, area: 0 });
    if (!this.page.outline && outline.index + 1 < outline.count) this.turnTo(outline.index + 1, outline);
  }

  async #learn() {
    const { at } = this;
    const outlines = this.pages.map(({ outline }) => outline);
    const { wrong, ...drafts } = await ask("learn", { game: this.game, setup: this.setup, outlines });
    if (this.at !== at) return; // the reader has gone back meanwhile
    Object.assign(this, { wrong, drafts });
    if (!wrong) return this.#goTo("check");
    const page = this.pages.findIndex((one) => one.page === wrong.page);
    this.#goTo("area", { page, area: this.pages[page].areas.findIndex(({ id }) => id === wrong.area) });
  }

  keep() {
    return this.#work(async () => {
      const name = this.name.trim() || this.games[this.game].title;
      const { kit } = await ask("keep_kit", { name, draft: this.drafts.kit });
      switchKit(kit, true);
      this.leave();
      remember("lesson", "");
      await clearShelf();
      go("sheets");
    });
  }
}
