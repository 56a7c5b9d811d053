import cv2
import numpy as np
import pytest

import scorer
from tests.helpers import save, scans, stored


def test_a_sheet_that_is_mostly_covered_is_refused_with_advice(tmp_path):
    picture, rects = scans("split-fit", stored("split-fit")["fields"], ppm=5)["A"]
    (left, top), (right, bottom) = (np.array(rects["A.g2.A1"][:2]) - 3) * 5, (np.array(rects["A.g2.F6"][:2]) + 18) * 5
    picture[int(top) : int(bottom), int(left) : int(right)] = 225
    with pytest.raises(scorer.InputError, match=r"lower.* of A's sheet is covered.*Take the photo again"):
        scorer.score(save(tmp_path / "a.png", picture))


def test_writing_lost_in_the_grain_is_refused_not_guessed(tmp_path):
    written, blank = (scans("split-fit", fields, ppm=4)["A"][0] for fields in (stored("split-fit")["fields"], {}))
    dark = (0.17 * written + 0.83 * blank) * 0.2 + np.random.default_rng(0).normal(0, 4, blank.shape)
    with pytest.raises(scorer.InputError, match="more light"):
        scorer.score(save(tmp_path / "a.png", cv2.convertScaleAbs(dark)))
