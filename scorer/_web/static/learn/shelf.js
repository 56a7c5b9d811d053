// The blank pages of the lesson in hand. The referee holds them only in memory, so a reload may need them again.

const STORE = "blanks";

/** A browser that blocks site data keeps none, and resolves to undefined. */
async function onShelf(mode, act) {
  const done = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
  try {
    const opening = indexedDB.open("lesson");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await done(opening);
    return await done(act(database.transaction(STORE, mode).objectStore(STORE))).finally(() => database.close());
  } catch {
    return undefined;
  }
}

// As bytes, because a picked file can no longer be read once it has changed, and Safari loses stored ones.
export async function shelve(key, file) {
  const bytes = await file.arrayBuffer();
  await onShelf("readwrite", (store) => store.put({ name: file.name, bytes }, key));
}

export async function shelved(key) {
  const kept = await onShelf("readonly", (store) => store.get(key));
  return kept && new File([kept.bytes], kept.name);
}

export function clearShelf() {
  return onShelf("readwrite", (store) => store.clear());
}
