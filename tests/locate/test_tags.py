import cv2
import numpy as np
import pypdfium2
import pytest

import scorer
from scorer._locate.printed.fiducials import find_fiducials
from scorer._locate.printed.locator import locate
from scorer._locate.printed.tags import read_tag
from scorer._model import codes
from scorer._model.page import FRAMES
from scorer._model.photo import Photo
from tests.helpers import save

PPM = 3
CORNERS = np.array(codes.TAG_FORMATS[2].corners) + FRAMES[2].origin("a4")


def pages(kit, indices):
    with pypdfium2.PdfDocument(kit) as document:
        scale = PPM * 25.4 / 72
        return [document[i].render(scale=scale, grayscale=True).to_numpy().squeeze().copy() for i in indices]


def paint(picture, corner, values):
    x, y = np.round(corner * PPM).astype(int)
    picture[y : y + values.shape[0], x : x + values.shape[1]] = values


def tag_in(picture):
    (sheet,) = find_fiducials(picture).sheets
    return read_tag(picture, sheet)


@pytest.fixture(scope="module")
def run():
    """Sheets A and B of match 1, and of match 2."""
    return pages(scorer.sheets("split-fit", matches=2), (1, 2, 3, 4))


def test_each_sheet_tells_its_match_and_its_run(run):
    tags = [tag_in(picture) for picture in run]
    assert tags == [codes.Tag(None, match, tags[0].run) for match in (1, 1, 2, 2)]


def test_sheets_of_other_numbers_or_runs_are_never_one_match(cli, tmp_path, run):
    (other_run,), (plain,) = (pages(scorer.sheets("split-fit", matches=n), [2]) for n in (1, None))
    a = save(tmp_path / "a.png", run[0])
    assert cli("score", a, save(tmp_path / "b.png", run[1]), "--json").json["sheets"] == ["A", "B"]
    for b, cause in ((run[3], "different matches"), (other_run, "print runs"), (plain, "print runs")):
        result = cli("score", a, save(tmp_path / "b.png", b))
        assert result.code == 5 and cause in result.err


def test_a_sheet_whose_number_is_hidden_still_says_that_it_has_one(run):
    picture, labels = run[2].copy(), []
    for corner in CORNERS:
        paint(picture, corner, np.full((8 * PPM, 20 * PPM), 230))
        labels += [sheet.label for sheet in locate(Photo("photo", picture, lambda: picture), {})]
    assert [(label.numbered, label.match, label.run is None) for label in labels] == [
        (True, 2, False),
        (True, None, True),
    ]


def test_two_flawed_copies_mend_each_other(run):
    picture = run[2].copy()
    for corner, offset in zip(CORNERS, (4, 20)):
        paint(picture, np.add(corner, (offset, 0)), np.full((8 * PPM, 6 * PPM), 128))
    assert tag_in(picture) == tag_in(run[2]) is not None


@pytest.mark.parametrize(("numbered", "tagged"), [(1, 0), (0, 1), (1, 1)])
def test_any_tag_is_read_however_its_bits_fall(run, numbered, tagged):
    rng, picture = np.random.default_rng(0), run[0].copy()
    (sheet,) = find_fiducials(picture).sheets
    sheet = sheet._replace(identity=sheet.identity._replace(variant=numbered, tagged=tagged))
    module, grain = np.ones((2 * PPM, 2 * PPM)), rng.normal(0, 4, picture.shape)
    for _ in range(25):
        setup, match, run_id = (int(rng.integers(limit)) for limit in (2**48, 1001, 2**codes.RUN_BITS))
        tag = codes.Tag(setup if tagged else None, *((match, run_id) if numbered else ()))
        bits = codes.bits(int.from_bytes(codes.tag_word(sheet.identity, tag)), *codes.tag_shape(sheet.identity))
        paint(picture, CORNERS[0], 255 * np.kron(bits, module))
        paint(picture, CORNERS[1], np.full((8 * PPM, 33 * PPM), 255))
        worn = cv2.convertScaleAbs(cv2.GaussianBlur(picture, (0, 0), 1.2) + grain, alpha=0.7, beta=30)
        assert read_tag(picture, sheet) == read_tag(worn, sheet) == tag
