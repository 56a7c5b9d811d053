// Plays the player in the app's own page: adds each photo to a new match, and tells the host how long each step took.

const THINKING_MS = 3000; // before each photo, as a quick player needs to take it

const pause = () => new Promise((resolve) => setTimeout(resolve, THINKING_MS));
const has = (selector) => document.querySelector(selector) !== null;

function until(isSo) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
    function check() {
      if (!isSo()) return;
      observer.disconnect();
      resolve();
    }
  });
}

async function reading(name) {
  const picked = new DataTransfer();
  picked.items.add(new File([await (await fetch(name)).blob()], name));
  location.hash = `#/m/${crypto.randomUUID()}`;
  await pause();
  const [input, started] = [document.querySelector("input[type=file]"), performance.now()];
  input.files = picked.files;
  input.dispatchEvent(new Event("change"));
  await until(() => has("[data-total=A]") && !has(".uploads .spinner"));
  const took = performance.now() - started;
  await pause(); // in which the page fetches the sheets' pictures
  return took;
}

const wishes = new URLSearchParams(location.search);
await until(() => has(wishes.get("until") === "shown" ? ".welcome .game" : "html[data-ready]"));
await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
const times = [performance.now()];
for (const name of wishes.getAll("photo")) times.push(await reading(name));
fetch(`done/${times.join()}`);
