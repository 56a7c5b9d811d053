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
