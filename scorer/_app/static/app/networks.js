// Runs convolutions in the WebAssembly backend of TensorFlow.js, which is XNNPACK with SIMD, through its C API.

import createBackend from "../parts/tfjs.js";
import { instantiating } from "./wasm.js";

const FLOAT_BYTES = 4;
const [LINEAR, RELU] = [0, 1];

// `heap` gives Python's memory. A picture's planes are its last axis.
export async function loadNetworks(heap) {
  const tf = await (await instantiating(createBackend, "tfjs.wasm"))();
  tf._init();
  let lastId = 0;

  // `source` is the address of its values in Python's memory.
  function tensor(size, source) {
    const [id, bytes] = [++lastId, size * FLOAT_BYTES];
    const address = tf._malloc(bytes);
    tf._register_tensor(id, size, address);
    if (source) tf.HEAPU8.set(heap().subarray(source, source + bytes), address);
    return { id, address, bytes };
  }

  function free({ id, address }) {
    tf._free(address);
    tf._dispose_data(id);
  }

  function convolved(input, count, size, { kernels, biases, kernel, inputs, outputs, stride, padding }, activation) {
    const outputSize = size.map((side, axis) => Math.floor((side + 2 * padding[axis] - kernel[axis]) / stride) + 1);
    const output = tensor(count * outputSize[0] * outputSize[1] * outputs);
    const [isSamePadding, dilations] = [0, [1, 1]];
    const geometry = [...padding, ...padding, isSamePadding, ...dilations, stride, stride, inputs, outputs];
    tf._FusedConv2D(
      input.id,
      count,
      ...size,
      kernels.id,
      ...kernel,
      biases.id,
      ...geometry,
      activation,
      0,
      0,
      output.id,
    );
    free(input);
    return [output, outputSize];
  }

  function chain() {
    const layers = [];
    return {
      add(kernelsAt, biasesAt, rows, columns, inputs, outputs, stride, ...padding) {
        const [kernels, biases] = [tensor(rows * columns * inputs * outputs, kernelsAt), tensor(outputs, biasesAt)];
        layers.push({ kernels, biases, kernel: [rows, columns], inputs, outputs, stride, padding });
      },

      // Gives the bytes of the last layer's planes.
      run(picturesAt, count, ...size) {
        let planes = tensor(count * size[0] * size[1] * layers[0].inputs, picturesAt);
        for (const layer of layers) {
          [planes, size] = convolved(planes, count, size, layer, layer === layers.at(-1) ? LINEAR : RELU);
        }
        const bytes = tf.HEAPU8.slice(planes.address, planes.address + planes.bytes);
        free(planes);
        return bytes;
      },
    };
  }

  return { chain };
}
