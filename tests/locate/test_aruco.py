import cv2
import numpy as np
import pytest

from scorer._locate.printed import aruco, fiducials
from tests.helpers import SAMPLES

PHOTO = cv2.imread(str(SAMPLES / "kingdom.jpg"), cv2.IMREAD_GRAYSCALE)


def test_the_dictionary_has_opencvs_own_layout():
    bits = fiducials.detector().bits[::37]
    assert np.array_equal(aruco.byte_list(bits), np.vstack([cv2.aruco.Dictionary.getByteListFromBits(b) for b in bits]))


@pytest.mark.parametrize(
    "change",
    [np.copy, np.fliplr, np.rot90, lambda photo: cv2.convertScaleAbs(photo, alpha=0.3, beta=170)],
    ids=["plain", "mirrored", "turned", "veiled"],
)
def test_all_fiducials_are_found_with_their_corners_in_order(change):
    found = fiducials.find_fiducials(np.ascontiguousarray(change(PHOTO)))
    assert (sorted(sheet.sheet for sheet in found.sheets), found.strays) == (["A", "B", "map"], [])
    for sheet in found.sheets:
        points = sheet.in_photo.reshape(-1, 1, 2), sheet.on_paper.reshape(-1, 1, 2)
        misfit_mm = cv2.perspectiveTransform(points[0], cv2.findHomography(*points)[0]) - points[1]
        assert len(sheet.in_photo) == 6 and abs(misfit_mm).max() < 5
