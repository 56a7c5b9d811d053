// Starts Python with the referee's packages. Python reaches the browser through the module `browser` made here.

import createPyodideModule from "../parts/pyodide.asm.js";
import { loadPyodide } from "../parts/pyodide.js";
import { loadNetworks } from "./networks.js";
import { loadOpenCV } from "./opencv.js";
import { filesUnder, mount, pack } from "./packs.js";
import { fetchPart, fetchWasm, keep, kept } from "./parts.js";

// The packs hold source. Compiling it takes much of a first start, so the bytecode is kept for the next.
const BYTECODE = "/bytecode";

// What the imports make is never garbage, so the collector need not look at it.
const IMPORTS = `
import gc
gc.disable()
from scorer._app.phone.host import Host
gc.freeze()
gc.enable()
Host
`;

export async function loadPython(errands) {
  let keptFiles, compiled;
  const heap = () => pyodide._module.HEAPU8;
  const packs = Promise.all([kept("bytecode"), fetchPart("python.pack"), fetchPart("scorer.pack")]);
  const wasm = answerFetch("pyodide.asm.wasm");
  const [pyodide, opencv, networks] = await Promise.all([
    loadPyodide({
      createPyodideModule,
      indexURL: new URL("../parts/", import.meta.url).href,
      stdLibURL: "data:,", // it is in a pack
      env: { PYTHONPATH: "/lib/python", PYTHONPYCACHEPREFIX: BYTECODE },
      async fsInit(FS) {
        const [bytecode, ...sources] = await packs;
        FS.mkdir(BYTECODE);
        compiled = bytecode && mount(FS, bytecode, { hold: true });
        for (const blob of sources) mount(FS, blob);
        keptFiles = filesUnder(FS, BYTECODE).length;
      },
    }),
    loadOpenCV(heap),
    loadNetworks(heap),
    packs,
    wasm, // Pyodide would wait for ever for one that has failed
  ]);
  pyodide.registerJsModule("browser", { opencv, networks, errands });

  async function tidy() {
    await opencv.recover();
    const paths = filesUnder(pyodide.FS, BYTECODE);
    if (paths.length > keptFiles) await keep("bytecode", pack(pyodide.FS, paths));
    keptFiles = paths.length;
  }

  const Host = pyodide.runPython(IMPORTS);
  compiled?.drop();
  return { pyodide, Host, tidy }; // `tidy` is for between the referee's calls
}

// Pyodide fetches its WebAssembly as one file, and has no setting for where it comes from.
function answerFetch(name) {
  const [usual, response] = [fetch, fetchWasm(name)];
  globalThis.fetch = (address, options) => (String(address).endsWith(`/${name}`) ? response : usual(address, options));
  return response;
}
