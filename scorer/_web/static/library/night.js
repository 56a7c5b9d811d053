// A club night: many photos at once, sorted into matches. The book keeps the evening; this keeps only what is in flight.

import { h } from "../dom.js";
import { chooseFile, chooseFiles, choosePhotos, download, gameFilesFirst } from "../files.js";
import { iconButton } from "../icons.js";
import { foulRuleView } from "../match/details.js";
import { banner } from "../notices.js";
import { button, card, confirm, empty, fold } from "../parts.js";
import { picture } from "../pictures.js";
import { ask, attempt } from "../referee.js";
import { kitsOff } from "../remembered.js";
import { go, redraw } from "../screen.js";
import { tr, tr_n } from "../words.js";
import { matchList } from "./matches.js";

const MOST_PICTURES = 12; // of photos that have no match; pictures.js keeps few

let night = null; // see calls/night.py
let opened = Promise.resolve();
let queue = Promise.resolve();
let foulRule = null; // for an evening that has no photo yet
let troubles = []; // with the latest photos or players file: {evening, text}
const batches = new Map(); // the photos in flight, by their evening: {done, all}

const eveningRoute = (name) => `night/${encodeURIComponent(name)}`;

/** The tab leads back to the evening that was open last. */
export const nightRoute = () => (night ? eveningRoute(night.name) : "night");

/** Without a name it is today's, and the address then says so: an evening can go on past midnight. */
export function openNight(name) {
  if (name !== night?.name) [night, foulRule] = [null, null];
  opened = attempt(async () => {
    night = await ask("evening", { evening: name ?? null });
    if (location.hash === "#/night") history.replaceState(null, "", `#/${eveningRoute(night.name)}`);
    redraw();
  });
}

function forgetTroubles(evening) {
  troubles = troubles.filter((trouble) => trouble.evening !== evening);
}

function change(library, call, args = {}, file = null) {
  const { evening = night.name } = args;
  return attempt(async () => {
    const answer = await ask(call, { ...args, evening }, file);
    if (answer.name === night?.name) night = answer;
    troubles.push(...(answer.warnings ?? []).map((text) => ({ evening, text })));
    await library.reload();
  });
}

export async function addNightPhotos(library, picked) {
  await opened;
  if (!night) return;
  const visible = picked.filter(({ name }) => !name.startsWith("."));
  visible.sort((one, other) => pathOf(one).localeCompare(pathOf(other), "en", { numeric: true }));
  const players = visible.findLast(({ name }) => /\.csv$/i.test(name));
  const [files, evening] = [visible.filter((file) => file !== players), night.name];
  const [batch, fouls] = [batches.get(evening) ?? { done: 0, all: 0 }, foulRule];
  batches.set(evening, batch);
  batch.all += files.length;
  forgetTroubles(evening);
  redraw();
  queue = queue.then(async () => {
    for (const file of gameFilesFirst(files)) {
      await add(evening, file);
      batch.done += 1;
      redraw();
    }
    if (batch.done < batch.all) return; // more were picked meanwhile
    await change(library, "night_sort", { evening, fouls, name: players?.name ?? "" }, players);
    if (batch.done === batch.all) batches.delete(evening);
    redraw();
  });
}

// Within the folder that was picked, whose sub-folders may name the matches.
function pathOf(file) {
  return file.webkitRelativePath.split("/").slice(1).join("/") || file.name;
}

async function add(evening, file) {
  try {
    await ask("night_add", { evening, name: pathOf(file), without_kits: kitsOff() }, file);
  } catch (error) {
    troubles.push({ evening, title: tr("Not added: {file}", { file: pathOf(file) }), text: error.message });
  }
}

export function nightView(library) {
  if (!night) return h("div.empty", null, h("span.spinner"));
  const matches = night.matches.map((id) => library.book.matches.find((match) => match.id === id)).filter(Boolean);
  const working = batches.has(night.name);
  const begun = working || matches.length + night.unplaced.length + night.unsorted > 0;
  const intro = tr(
    "Add the photos from all the tables at once. They are sorted into matches by number, by folder, or by the photo that shows the sheets together.",
  );
  const folder = () => chooseFiles((files) => addNightPhotos(library, files), { folder: true });
  const choose = (rule) => {
    foulRule = rule;
    redraw();
  };
  return [
    h("h2.quiet", null, tr("Evening: {name}", { name: night.name })),
    !begun && empty("people", tr("Score a whole evening"), intro),
    fold(tr("Fouls in new matches"), foulRuleView(foulRule ?? night.fouls, choose)),
    h(
      "div.actions",
      null,
      button("list", tr("Choose a folder"), folder),
      button("picture", tr("Choose photos"), choosePhotos, { class: "primary" }),
    ),
    h(
      "div.stack",
      { role: "status" },
      working ? progressView() : night.unsorted > 0 && interruptedView(library),
      troubles.filter(({ evening }) => evening === night.name).map(troubleView),
    ),
    night.unplaced.length > 0 && unplacedView(library),
    matchList(library, matches),
    matches.length > 0 && resultsView(library),
    othersView(),
    begun && !working && button("trash", tr("Delete this evening"), () => remove(library), { class: "danger" }),
  ];
}

function troubleView(trouble) {
  const dismiss = () => {
    troubles = troubles.filter((other) => other !== trouble);
    redraw();
  };
  return banner({ ...trouble, bad: true, dismiss });
}

function progressView() {
  const { done, all } = batches.get(night.name);
  if (done === all) return banner({ title: tr("Sorting the photos into matches…"), progress: true });
  return banner({ title: tr("Reading photo {n} of {all}…", { n: done + 1, all }), progress: done / all });
}

function interruptedView(library) {
  return banner({
    text: tr_n(
      "{n} photo has been read, and not yet sorted. Add the rest, or sort it now.",
      "{n} photos have been read, and not yet sorted. Add the rest, or sort them now.",
      night.unsorted,
    ),
    actions: [
      { label: tr("Sort those that were read"), run: () => change(library, "night_sort", { fouls: foulRule }) },
    ],
  });
}

function unplacedView(library) {
  const row = ([name, reason, file, hasSheet], place) => {
    const src = hasSheet && place < MOST_PICTURES && picture("evening_picture", { evening: night.name, file });
    return h(
      "li.row",
      null,
      src && h("img.thumbnail", { src, alt: "" }),
      h("span.grow", null, name, h("small", null, reason)),
      file && iconButton("trash", tr("Delete {file}", { file: name }), () => change(library, "evening_drop", { file })),
    );
  };
  const title = tr_n("{n} photo has no match", "{n} photos have no match", night.unplaced.length);
  return card(title, h("ul.rows", null, night.unplaced.map(row)));
}

function resultsView(library) {
  const namePlayers = (file) => {
    forgetTroubles(night.name);
    change(library, "night_players", { name: file.name }, file);
  };
  return h(
    "div.tiles",
    null,
    button("people", tr("Names from a CSV"), () => chooseFile(namePlayers)),
    button("download", tr("Report"), () => download("night_file", { evening: night.name, what: "report" })),
    button("download", tr("Results as CSV"), () => download("night_file", { evening: night.name, what: "csv" })),
  );
}

function othersView() {
  const open = (event) => {
    event.preventDefault();
    const name = document.getElementById("evening-name").value.trim();
    if (name) go(eveningRoute(name));
  };
  const link = (name) => h("li", null, h("button.plain", { onclick: () => go(eveningRoute(name)) }, name));
  return card(
    tr("Other evenings"),
    night.others.length > 0 && h("ul.rows", null, night.others.map(link)),
    h(
      "form.field",
      { key: night.name, onsubmit: open },
      h("label", { for: "evening-name" }, tr("Name of a new evening")),
      h(
        "div.row",
        null,
        h("input", { id: "evening-name", maxlength: 60, autocomplete: "off" }),
        h("button", null, tr("Start")),
      ),
    ),
  );
}

function remove(library) {
  confirm(
    tr("Delete this evening?"),
    tr("All its matches and photos go for good. This cannot be undone."),
    tr("Delete"),
    () => {
      forgetTroubles(night.name);
      change(library, "evening_delete");
    },
  );
}
