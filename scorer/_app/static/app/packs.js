// Packs of files for Python's file system. runtime.py describes the format.

import { free } from "./memory.js";

const MOST_INDEX_BYTES = 2 ** 18;
const NEWLINE = 10;

// The files stay in the blob, on the phone's disk, until they are read. Most never are.
// Where nearly all are needed, one read is quicker than many: `hold` keeps them in memory until `drop`.
export function mount(FS, blob, { hold = false } = {}) {
  const bytesOf = (part) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
  let held = hold ? bytesOf(blob) : null;
  for (const [path, start, size] of entries(FS, held ?? bytesOf(blob.slice(0, MOST_INDEX_BYTES)))) {
    const read = (_, memory, to, length, at) => {
      const [from, end] = [start + at, start + Math.min(size, at + length)];
      if (from >= end) return 0;
      const bytes = held?.subarray(from, end) ?? bytesOf(blob.slice(from, end));
      memory.set(bytes, to);
      if (!held) free(bytes);
      return end - from;
    };
    const node = FS.create(path);
    node.slice = () => blob.slice(start, start + size);
    // Python trusts its bytecode only while the source keeps its date.
    Object.assign(node, { usedBytes: size, mtime: 0, stream_ops: { ...node.stream_ops, read } });
  }
  return {
    drop() {
      free(held);
      held = null;
    },
  };
}

// Each file's path, place and size. Makes their folders.
function entries(FS, head) {
  let end = head.indexOf(NEWLINE) + 1;
  const index = Object.entries(JSON.parse(new TextDecoder().decode(head.subarray(0, end))));
  for (const folder of new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(`/${folder}`);
  return index.map(([path, size]) => [`/${path}`, (end += size) - size, size]);
}

export function filesUnder(FS, folder) {
  const names = FS.readdir(folder).filter((name) => name[0] !== ".");
  const paths = names.map((name) => `${folder}/${name}`);
  return paths.flatMap((path) => (FS.isDir(FS.stat(path).mode) ? filesUnder(FS, path) : [path]));
}

// Files that came from a pack are not read for this.
export function pack(FS, paths) {
  const contents = paths.map((path) => FS.lookupPath(path).node.slice?.() ?? new Blob([FS.readFile(path)]));
  const index = Object.fromEntries(paths.map((path, at) => [path.slice(1), contents[at].size]));
  return new Blob([JSON.stringify(index), "\n", ...contents]);
}
