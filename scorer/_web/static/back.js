// The Back button closes what is open on top of a screen. Each such layer has an entry in the history, at one address.

const MOST_ENTRIES = 30; // a browser forgets all but its last 50, and could then not return to the screen's own

const layers = []; // the top one is last
let entries = entriesHere();
let returning = null; // resolves once the entries of the closed layers are gone
let onReturn = null;

/** Back calls `close`, and so does leaving the screen. Call the result when the layer has closed in another way. */
export function onBack(close) {
  const layer = { close };
  layers.push(layer);
  followLayers();
  return () => {
    if (layers.includes(layer)) layers.splice(layers.indexOf(layer), 1);
    followLayers();
  };
}

/** Resolves once the history is back at the screen's own entry. */
export async function closeLayers() {
  close(layers.length);
  while (returning) await returning;
}

function close(count) {
  for (const layer of layers.splice(Math.max(layers.length - count, 0)).reverse()) layer.close();
  followLayers();
}

function entriesHere() {
  return history.state?.entries ?? 0;
}

function followLayers() {
  if (returning) return;
  const wanted = Math.min(layers.length, MOST_ENTRIES);
  for (entries = entriesHere(); entries < wanted;) history.pushState({ entries: ++entries }, "");
  if (entries > wanted) {
    returning = new Promise((resolve) => (onReturn = resolve));
    history.go(wanted - entries);
  }
}

// Forward, or a reload, can also lead to an entry whose layer is gone. `followLayers` leaves it again.
addEventListener("popstate", () => {
  if (returning) {
    onReturn();
    returning = null;
    followLayers();
  } else {
    close(entriesHere() === 0 ? layers.length : Math.max(entries - entriesHere(), 0));
  }
});
