"""Sets how near a rival reading must be to be asked about, for each way of finding a sheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from unittest.mock import patch

from calibration.measure import trial
from calibration.measure.jobs import Job, Scanned
from scorer._infer.fitted import CARD, Fitted

# Costs, the widest first. A few hundred matches cannot show that a smaller one is safe: at 2.5, one unasked rival in
# thirteen is the truth.
MARGINS = (4.5, 4.0, 3.5)
WAYS = ("printed", "grid", "learned", CARD)
_MOST_WRONG, _MOST_WRONG_IF_ORDINARY = 0.005, 2 / 1500  # shares of the matches


def results(match: Scanned, fitted: Fitted, way: str) -> list[str]:
    """At each margin for this way, with the least for the others. What needs no question at one needs none below it."""
    found: list[str] = []
    for margin in MARGINS:
        tried = fitted._replace(margins=dict.fromkeys(WAYS, min(MARGINS)) | {way: margin})
        with patch("scorer._infer.read.shipped", return_value=tried):
            found.append("hands-free" if "hands-free" in found else trial.run(*match).result)
    return found


def least_margin(matches: Mapping[Job, Sequence[str]]) -> float:
    """The least that adds no more wrong matches than the aims allow. Some are wrong at any margin."""
    wrong = [sum(results[place] == "wrong" for results in matches.values()) for place in range(len(MARGINS))]
    allowed = sum(_MOST_WRONG_IF_ORDINARY if job.condition == "ordinary" else _MOST_WRONG for job in matches)
    return min(margin for place, margin in enumerate(MARGINS) if max(wrong[: place + 1]) <= wrong[0] + allowed)
