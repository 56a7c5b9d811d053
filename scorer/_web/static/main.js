// Starts the page, and opens the screen that the address names.

import { onPhotos, setCamera } from "./files.js";
import { loadGames } from "./games.js";
import { learnScreen } from "./learn/screen.js";
import { TABS, libraryScreen } from "./library/screen.js";
import { start } from "./link.js";
import { matchScreen } from "./match/screen.js";
import { notice } from "./notices.js";
import { attempt, loadWords } from "./referee.js";
import { recall } from "./remembered.js";
import { randomId, screen, show } from "./screen.js";

function route() {
  const [, name, id] = location.hash.split("/");
  if (name === "m" && /^[\w-]{1,64}$/.test(id ?? "")) show(matchScreen(id));
  else if (name === "learn") show(learnScreen());
  else if (Object.hasOwn(TABS, name)) show(libraryScreen(name, id && decodeURIComponent(id)));
  else openLastMatch();
}

function openLastMatch() {
  history.replaceState(null, "", `#/m/${recall("match") ?? randomId()}`);
  route();
}

function addPhotos(files) {
  if (!screen.takeFiles) openLastMatch();
  screen.takeFiles([...files]);
}

await Promise.all([attempt(loadWords), loadGames()]);
route();
addEventListener("hashchange", route);
onPhotos(addPhotos);
start({ addPhotos, notice, setCamera });
