"""Figures as Markdown tables and as a plot, ready for calibration/measurements.md."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

Confidences = Sequence[tuple[float, bool]]  # for each field, its confidence and whether it is right
_BANDS = (0.0, 0.7, 0.9, 0.99, 1.0001)


def share(part: int, total: int, places: int = 1) -> str:
    return f"{part / total:.{places}%}" if total else "–"


def share_with_counts(part: int, total: int) -> str:
    return f"{share(part, total, 2)} ({part} of {total})" if total else "–"


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _banded(fields: Confidences) -> list[Confidences]:
    return [[field for field in fields if low <= field[0] < high] for low, high in pairwise(_BANDS)]


def calibration_table(fields: Confidences) -> str:
    rows = [
        [f"{low:g} to {high:.2g}", share_with_counts(sum(right for _, right in band), len(band))]
        for (low, high), band in zip(pairwise(_BANDS), _banded(fields))
    ]
    return table(["confidence", "fields right"], rows)


def plot(series: Mapping[str, Confidences], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4.4), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.plot([0.4, 1], [0.4, 1], color="0.6", linestyle=":", label="perfectly calibrated")
    for (label, fields), marker, lift in zip(series.items(), "os^", (-13, 7, 7)):
        bands = [band for band in _banded(fields) if band]
        points = [[sum(column) / len(band) for column in zip(*band)] for band in bands]
        (line,) = axes.plot(*zip(*points), marker=marker, label=label)
        for (x, y), band in zip(points, bands):
            last = band is bands[-1]  # it lies close to the one before
            axes.annotate(
                f"{len(band):,}",
                (x, y),
                (6, lift / 2) if last else (-3, lift),
                textcoords="offset points",
                ha="left" if last else "center",
                size=8,
                color=line.get_color(),
            )
    axes.set(xlabel="confidence", ylabel="share read rightly", title="Confidence against accuracy, with field counts")
    axes.margins(0.12, 0.07)
    axes.legend(loc="lower right")
    figure.savefig(path)
