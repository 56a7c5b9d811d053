// What this browser remembers: its language, its last match and the like.

// A browser that blocks site data, or has no room, throws. Then these last as long as the page.
const unsaved = new Map();

/** The text that was remembered, or null. */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** The ids of the kits that photos are not compared with. */
export function kitsOff() {
  return JSON.parse(recall("kits-off") ?? "[]");
}

/** The route of the list from which this match was opened: its evening, or all matches. */
export function listOf(match) {
  const [opened, route] = (recall("opened") ?? "").split(" ");
  return opened === match ? route : "matches";
}
