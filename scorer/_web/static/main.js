// Starts the page, and opens the screen that the address names.

import { onPhotos, setCamera } from "./files.js";
import { loadGames } from "./games.js";
import { start } from "./link.js";
import { matchScreen } from "./match/screen.js";
import { notice } from "./notices.js";
import { attempt, loadWords } from "./referee.js";
import { recall } from "./remembered.js";
import { randomId, screen, show } from "./screen.js";
import { tr } from "./words.js";

// The first screen does not wait for these.
const otherScreens = () => Promise.all([import("./learn/screen.js"), import("./library/screen.js")]);

async function route() {
  const [, name, id] = location.hash.split("/");
  if (name === "m" && /^[\w-]{1,64}$/.test(id ?? "")) show(matchScreen(id));
  else if (name && name !== "m") await openOther(location.hash, name, id).catch(offerReload);
  else openLastMatch();
}

async function openOther(address, name, id) {
  const [{ learnScreen }, { TABS, libraryScreen }] = await otherScreens();
  if (location.hash !== address) return;
  if (name === "learn") show(learnScreen());
  else if (Object.hasOwn(TABS, name)) show(libraryScreen(name, id && decodeURIComponent(id)));
  else openLastMatch();
}

// A browser does not fetch a module again that has once failed to arrive.
function offerReload(error) {
  console.debug(error);
  openLastMatch();
  const action = { label: tr("Try again"), run: () => location.reload() };
  notice("screens", { text: tr("Scorer cannot be reached. Check the connection, and try again."), bad: true, action });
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
await route();
addEventListener("hashchange", route);
onPhotos(addPhotos);
otherScreens().catch(console.debug);
start({ addPhotos, notice, setCamera });
