"""Writes a network as ONNX, and reads one back to train it further."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from calibration.training.network import Network, output_names
from scorer._recognise.classes import OUTPUTS
from scorer._recognise.crops import PLANES

_KERNEL_NORM = 1.6  # about where a full training leaves each kernel, so that a learning rate means the same
_UNSEEN_CLASS = -12.0  # the score that a new class starts with


def export(network: Network, pixels: int, temperature: float, path: Path) -> None:
    """Writes the graph with batch norm and the temperature folded in. 16-bit weights halve the file."""
    name, nodes, weights = network.name, [], []

    def constant(label: str, value: torch.Tensor) -> str:
        weights.append(numpy_helper.from_array(value.detach().numpy().astype(np.float16), f"{label}16"))
        nodes.append(helper.make_node("Cast", [f"{label}16"], [label], to=onnx.TensorProto.FLOAT))
        return label

    last = "crops"
    for i, (convolution, norm, _) in enumerate(network.eval().body):
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        inputs = [last, constant(f"w{i}", fused.weight.contiguous()), constant(f"b{i}", fused.bias)]
        shape = {"kernel_shape": fused.kernel_size, "strides": fused.stride, "pads": fused.padding * 2}
        nodes.append(helper.make_node("Conv", inputs, [f"c{i}"], **shape))
        nodes.append(helper.make_node("Relu", [f"c{i}"], [last := f"r{i}"]))
    scale = torch.ones(len(network.tie))
    scale[: len(OUTPUTS[name].classes)] = 1 / temperature
    tie = network.tie * scale[:, None]
    inputs = ["features", constant("w", tie @ network.head.weight), constant("b", tie @ network.head.bias)]
    nodes.append(helper.make_node("GlobalAveragePool", [last], ["pooled"]))
    nodes.append(helper.make_node("Flatten", ["pooled"], ["features"]))
    nodes.append(helper.make_node("Gemm", inputs, ["scores"], transB=1))
    given = helper.make_tensor_value_info("crops", onnx.TensorProto.FLOAT, ["n", PLANES, pixels, pixels])
    result = helper.make_tensor_value_info("scores", onnx.TensorProto.FLOAT, ["n", len(tie)])
    graph = helper.make_graph(nodes, name, [given], [result], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    if name == "second":  # the four must fit in 2 MB together
        _to_eight_bits(model)
    helper.set_model_props(model, {"outputs": json.dumps(output_names(name))})
    onnx.checker.check_model(model)
    onnx.save(model, path)


def _to_eight_bits(model: onnx.ModelProto) -> None:
    """Stores each convolution's weights as whole numbers, with a scale for each output channel."""
    graph = model.graph
    for weight in [weight for weight in graph.initializer if len(weight.dims) == 4]:
        values = numpy_helper.to_array(weight).astype(np.float32)
        scales = np.abs(values).max(axis=(1, 2, 3)) / 127 + 1e-12
        whole = np.round(values / scales[:, None, None, None]).astype(np.int8)
        weight.CopyFrom(numpy_helper.from_array(whole, weight.name))
        graph.initializer.append(numpy_helper.from_array(scales, f"{weight.name} scales"))
        (cast,) = (node for node in graph.node if weight.name in node.input)
        cast.CopyFrom(helper.make_node("DequantizeLinear", [weight.name, f"{weight.name} scales"], cast.output, axis=0))


def _weights(model: onnx.ModelProto) -> dict[str, torch.Tensor]:
    stored = {item.name: numpy_helper.to_array(item).astype(np.float32) for item in model.graph.initializer}
    for name in [name for name in stored if f"{name} scales" in stored]:
        stored[name] *= stored[f"{name} scales"][:, None, None, None]
    return {name.removesuffix("16"): torch.from_numpy(values) for name, values in stored.items()}


def stored_outputs(path: Path) -> list[str]:
    return json.loads({entry.key: entry.value for entry in onnx.load(path).metadata_props}["outputs"])


@torch.no_grad()
def restore(network: Network, path: Path, crops: torch.Tensor) -> None:
    """Makes the network compute what the file does. Batch norm was folded away, so it is measured anew on `crops`."""
    weights = _weights(onnx.load(path))
    for i, layer in enumerate(network.eval().body):
        convolution, norm, _ = layer
        scale = weights[f"w{i}"].flatten(1).norm(dim=1) / _KERNEL_NORM + 1e-8
        convolution.weight.copy_(weights[f"w{i}"] / scale[:, None, None, None])
        variance, mean = torch.var_mean(convolution(crops), dim=(0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(weights[f"b{i}"] + scale * mean)
        crops = layer(crops)
    known = dict(zip(stored_outputs(path), torch.column_stack([weights["w"], weights["b"]])))
    rows = torch.zeros(len(network.tie), network.head.in_features + 1)
    rows[: len(OUTPUTS[network.name].classes), -1] = _UNSEEN_CLASS
    for row, name in enumerate(output_names(network.name)):
        rows[row] = known.get(name, rows[row])
    head = torch.linalg.pinv(network.tie) @ rows
    network.head.weight.copy_(head[:, :-1])
    network.head.bias.copy_(head[:, -1])
    network.train()
