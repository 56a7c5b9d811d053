"""Writes a trained network twice: as ONNX for OpenCV, and as plain arrays for the app."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from calibration.training.network import Network
from scorer._model.photo import Array
from scorer._recognise.crops import CROPS, PLANES

_Layer = tuple[Array, Array, list[int]]  # the kernels, the biases, and the stride with the padding down and across


@torch.no_grad()
def _layers(network: Network) -> list[_Layer]:
    """With batch norm folded in, and the head as a last convolution. 16-bit weights halve the files."""
    fused = [nn.utils.fuse_conv_bn_eval(convolution, norm) for convolution, norm, _ in network.eval().body]
    layers = [(one.weight, one.bias, [one.stride[0], *one.padding]) for one in fused]
    layers.append(((network.tie @ network.head.weight)[..., None, None], network.tie @ network.head.bias, [1, 0, 0]))
    return [(kernels.contiguous().half().numpy(), biases.half().numpy(), steps) for kernels, biases, steps in layers]


def export(network: Network, folder: Path) -> None:
    """The arrays come last, since they show that a course is done."""
    layers = _layers(network)
    onnx.save(_as_onnx(network.name, layers), folder / f"{network.name}.onnx")
    arrays = {f"kernels{i}": kernels.transpose(2, 3, 1, 0) for i, (kernels, _, _) in enumerate(layers)}
    arrays |= {f"biases{i}": biases for i, (_, biases, _) in enumerate(layers)}
    np.savez(folder / f"{network.name}.npz", steps=[steps for _, _, steps in layers], allow_pickle=False, **arrays)


def _as_onnx(name: str, layers: list[_Layer]) -> onnx.ModelProto:
    nodes, weights, last = [], [], "crops"
    for i, (kernels, biases, (stride, *padding)) in enumerate(layers):
        if i:
            nodes.append(helper.make_node("Relu", [last], [last := f"r{i}"]))
        for label, values in ((f"w{i}", kernels), (f"b{i}", biases)):
            weights.append(numpy_helper.from_array(values, f"{label} in 16 bits"))
            nodes.append(helper.make_node("Cast", [weights[-1].name], [label], to=onnx.TensorProto.FLOAT))
        shape = {"kernel_shape": kernels.shape[2:], "strides": [stride] * 2, "pads": padding * 2}
        nodes.append(helper.make_node("Conv", [last, f"w{i}", f"b{i}"], [last := f"c{i}"], **shape))
    pixels = next(crop.shape for crop in CROPS.values() if crop.network == name)
    given = helper.make_tensor_value_info("crops", onnx.TensorProto.FLOAT, ["n", PLANES, *pixels])
    result = helper.make_tensor_value_info(last, onnx.TensorProto.FLOAT, ["n", len(biases), "rows", "columns"])
    graph = helper.make_graph(nodes, name, [given], [result], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    onnx.checker.check_model(model)
    return model
