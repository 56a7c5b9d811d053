// A club night: many photos at once, sorted into matches.

import { h } from "../dom.js";
import { chooseFile, chooseFiles, choosePhotos, download } from "../files.js";
import { foulRuleView } from "../match/details.js";
import { banner } from "../notices.js";
import { button, card, empty, fold } from "../parts.js";
import { ask, attempt } from "../referee.js";
import { randomId, redraw } from "../screen.js";
import { tr, tr_n } from "../words.js";
import { kitsOff } from "./kits.js";
import { matchList } from "./matches.js";

// The matches are in the book. Which of them are this evening's, only this browser knows.
let night = JSON.parse(localStorage.getItem("night")) ?? newNight();
let queue = Promise.resolve();
const progress = { done: 0, all: 0 };

function newNight() {
  return { id: randomId(), matches: [], unplaced: [], unsorted: 0 }; // and `foulRule`, once somebody chooses one
}

function keep(changes) {
  night = { ...night, ...changes };
  localStorage.setItem("night", JSON.stringify(night));
  redraw();
}

export function addNightPhotos(library, picked) {
  const files = picked.filter(({ name }) => !name.startsWith("."));
  files.sort((one, other) => pathOf(one).localeCompare(pathOf(other), "en", { numeric: true }));
  progress.all += files.length;
  keep({ unplaced: [] });
  queue = queue.then(async () => {
    for (const file of files) await add(file);
    if (progress.done < progress.all) return; // more were picked meanwhile
    await sort(library);
    Object.assign(progress, { done: 0, all: 0 });
    redraw();
  });
}

// Within the folder that was picked, whose sub-folders may name the matches.
function pathOf(file) {
  return file.webkitRelativePath.split("/").slice(1).join("/") || file.name;
}

async function add(file) {
  try {
    await ask("night_add", { night: night.id, name: pathOf(file), without_kits: kitsOff() }, file);
    night.unsorted += 1;
  } catch (error) {
    night.unplaced.push([pathOf(file), error.message]);
  }
  progress.done += 1;
  keep({});
}

function sort(library) {
  return attempt(async () => {
    const { matches, unplaced } = await ask("night_judge", { night: night.id, fouls: night.foulRule });
    keep({
      matches: [...new Set([...night.matches, ...matches])],
      unplaced: [...night.unplaced, ...unplaced],
      unsorted: 0,
    });
    await library.reload();
  });
}

export function nightView(library) {
  const matches = night.matches.map((id) => library.book.matches.find((match) => match.id === id)).filter(Boolean);
  const working = progress.all > 0;
  const begun = working || matches.length + night.unplaced.length + night.unsorted > 0;
  const intro = tr(
    "Add the photos from all the tables at once. They are sorted into matches by number, by folder, or by the photo that shows the sheets together.",
  );
  const folder = () => chooseFiles((files) => addNightPhotos(library, files), { folder: true });
  return [
    !begun && empty("people", tr("Score a whole evening"), intro),
    !begun &&
      fold(
        tr("Fouls"),
        foulRuleView(night.foulRule ?? library.book.fouls, (foulRule) => keep({ foulRule })),
      ),
    h(
      "div.actions",
      null,
      button("list", tr("Choose a folder"), folder),
      button("picture", tr("Choose photos"), choosePhotos, { class: "primary" }),
    ),
    h("div.stack", { role: "status" }, working ? progressView() : night.unsorted > 0 && interruptedView(library)),
    night.unplaced.length > 0 &&
      card(
        tr_n("{n} photo has no match", "{n} photos have no match", night.unplaced.length),
        h(
          "ul.rows",
          null,
          night.unplaced.map(([file, reason]) => h("li", null, file, h("small", null, reason))),
        ),
      ),
    matchList(library, matches),
    matches.length > 0 &&
      resultsView(
        library,
        matches.map(({ id }) => id),
      ),
    begun && !working && h("button.plain", { onclick: () => keep(newNight()) }, tr("Start another evening")),
  ];
}

function progressView() {
  const { done, all } = progress;
  if (done === all) return banner({ title: tr("Sorting the photos into matches…"), progress: true });
  return banner({ title: tr("Reading photo {n} of {all}…", { n: done + 1, all }), progress: done / all });
}

function interruptedView(library) {
  return banner({
    text: tr("The reading was interrupted. Choose the photos again: those that were read take no time."),
    actions: [{ label: tr("Sort those that were read"), run: () => sort(library) }],
  });
}

function resultsView(library, matches) {
  const namePlayers = (file) =>
    attempt(async () => {
      await ask("night_players", { matches, name: file.name }, file);
      await library.reload();
    });
  return h(
    "div.tiles",
    null,
    button("people", tr("Names from a CSV"), () => chooseFile(namePlayers)),
    button("download", tr("Report"), () => download("night_file", { matches, what: "report" })),
    button("download", tr("Results as CSV"), () => download("night_file", { matches, what: "csv" })),
  );
}
