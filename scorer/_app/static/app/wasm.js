// Loads the WebAssembly of the parts.

import { fetchWasm } from "./parts.js";

// Compiles the file once, and gives a function that makes an instance with Emscripten's `factory`.
export async function instantiating(factory, name) {
  const module = await WebAssembly.compileStreaming(fetchWasm(name));
  return () =>
    new Promise((resolve, reject) => {
      const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done, reject);
      factory({ instantiateWasm, printErr: console.debug }).then(resolve, reject);
    });
}
