// Keeps the book on the phone. SQLite reads and writes the browser's private files directly, so a long history takes
// no memory, and its own journal guards against a full disk or a closed tab.

export const BOOK = "/kept/book";

const FOLDER = "/kept";
const JOURNAL = "book-journal";
const NAMES = ["book", JOURNAL];
const PLACE = `scorer ${encodeURIComponent(new URL("..", import.meta.url).pathname)}`; // a host can have several
const [IS_FOLDER, IS_FILE] = [0o040777, 0o100666];
const [FROM_HERE, FROM_END] = [1, 2];

// `using(work)` lends the book to `work`. Where the browser keeps no files, the book lasts as long as the tab.
export async function mountBook({ FS, ERRNO_CODES }) {
  FS.mkdir(FOLDER);
  const folder = await openFolder().catch(() => null);
  if (!folder) return { isKept: false, using: (work) => work() };

  const handles = new Map();
  const storage = { isKept: true, isFull: false, using };

  // A file can be open in one tab at a time, so each takes its turn.
  // Deleting needs room for its journal, so on a full disk it needs `journalInMemory`. That guards against all but the
  // end of the tab. A journal that is on the disk has work to take back, and is never set aside.
  function using(work, { journalInMemory = false } = {}) {
    return navigator.locks.request(PLACE, async () => {
      storage.isFull = false;
      try {
        for (const name of NAMES) handles.set(name, await (await folder.getFileHandle(name)).createSyncAccessHandle());
        if (journalInMemory && handles.get(JOURNAL).getSize() === 0) {
          handles.get(JOURNAL).close();
          handles.set(JOURNAL, fileInMemory());
        }
        return await work();
      } finally {
        for (const handle of handles.values()) handle.close();
        handles.clear();
      }
    });
  }

  function withHandle(node, action) {
    try {
      return action(handles.get(node.name));
    } catch (error) {
      storage.isFull ||= error.name === "QuotaExceededError";
      throw new FS.ErrnoError(storage.isFull ? ERRNO_CODES.ENOSPC : ERRNO_CODES.EIO);
    }
  }

  const sizeOf = (node) => (handles.has(node.name) ? withHandle(node, (handle) => handle.getSize()) : 0);
  const makeNode = (parent, name, mode) => Object.assign(FS.createNode(parent, name, mode), { node_ops, stream_ops });

  // Both files always exist, because making one is asynchronous. To SQLite, an empty journal is no journal.
  const node_ops = {
    lookup(parent, name) {
      if (!NAMES.includes(name)) throw new FS.ErrnoError(ERRNO_CODES.ENOENT);
      return makeNode(parent, name, IS_FILE);
    },
    getattr(node) {
      const [never, size] = [new Date(0), sizeOf(node)];
      return { dev: 1, ino: node.id, mode: node.mode, nlink: 1, size, atime: never, mtime: never, ctime: never };
    },
    setattr: (node, { size }) => size === undefined || withHandle(node, (handle) => handle.truncate(size)),
    unlink: (_, name) => withHandle({ name }, (handle) => (handle.truncate(0), handle.flush())),
  };

  const stream_ops = {
    read: ({ node }, memory, start, length, at) =>
      withHandle(node, (handle) => handle.read(memory.subarray(start, start + length), { at })),
    write: ({ node }, memory, start, length, at) =>
      withHandle(node, (handle) => writeAll(handle, memory.subarray(start, start + length), at)),
    llseek: ({ node, position }, offset, whence) =>
      offset + (whence === FROM_END ? sizeOf(node) : whence === FROM_HERE ? position : 0),
    fsync: ({ node }) => (handles.has(node.name) && withHandle(node, (handle) => handle.flush()), 0),
  };

  FS.mount({ mount: () => makeNode(null, "/", IS_FOLDER) }, {}, FOLDER);
  return storage;
}

// Where the disk is full, a browser may give a short count, or an error's number as the count, and throw nothing.
function writeAll(handle, bytes, at) {
  const count = handle.write(bytes, { at });
  if (count !== bytes.length) throw new DOMException(`wrote ${count} of ${bytes.length} bytes`, "QuotaExceededError");
  return count;
}

// As much of a `FileSystemSyncAccessHandle` as SQLite needs for a journal.
function fileInMemory() {
  let [content, size] = [new Int8Array(0), 0];
  return {
    getSize: () => size,
    truncate: (length) => content.fill(0, (size = length)),
    read(bytes, { at }) {
      const part = content.subarray(at, Math.min(at + bytes.length, size));
      bytes.set(part);
      return part.length;
    },
    write(bytes, { at }) {
      size = Math.max(size, at + bytes.length);
      if (size > content.length) {
        const grown = new Int8Array(2 * size);
        grown.set(content);
        content = grown;
      }
      content.set(bytes, at);
      return bytes.length;
    },
    flush() {},
    close() {},
  };
}

async function openFolder() {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(PLACE, { create: true });
  for (const name of NAMES) await folder.getFileHandle(name, { create: true });
  return folder;
}
