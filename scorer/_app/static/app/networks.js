// Runs convolutions in the WebAssembly backend of TensorFlow.js, which is XNNPACK with SIMD, through its C API.

import createBackend from "../parts/tfjs.js";
import { instantiating } from "./wasm.js";

const FLOAT_BYTES = 4;
const RELU = 1;

// `heap` gives Python's memory. Pictures and kernels are square, and a picture's planes are its last axis.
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

  function convolved(input, count, side, { kernels, biases, width, inputs, outputs, stride, padding }) {
    const outputSide = Math.floor((side + 2 * padding - width) / stride) + 1;
    const output = tensor(count * outputSide ** 2 * outputs);
    const [paddings, isSamePadding, dilations] = [Array(4).fill(padding), 0, [1, 1]];
    const geometry = [...paddings, isSamePadding, ...dilations, stride, stride, inputs, outputs];
    tf._FusedConv2D(
      input.id,
      count,
      side,
      side,
      kernels.id,
      width,
      width,
      biases.id,
      ...geometry,
      RELU,
      0,
      0,
      output.id,
    );
    free(input);
    return [output, outputSide];
  }

  function chain() {
    const layers = [];
    return {
      add(kernelsAt, biasesAt, width, inputs, outputs, stride, padding) {
        const [kernels, biases] = [tensor(width ** 2 * inputs * outputs, kernelsAt), tensor(outputs, biasesAt)];
        layers.push({ kernels, biases, width, inputs, outputs, stride, padding });
      },

      // Gives the bytes of the last layer's planes.
      run(picturesAt, count, side) {
        let planes = tensor(count * side ** 2 * layers[0].inputs, picturesAt);
        for (const layer of layers) [planes, side] = convolved(planes, count, side, layer);
        const bytes = tf.HEAPU8.slice(planes.address, planes.address + planes.bytes);
        free(planes);
        return bytes;
      },
    };
  }

  return { chain };
}
