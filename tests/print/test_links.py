import cv2
import numpy as np
import pytest

import scorer
from calibration.simulate.camera import photograph
from calibration.simulate.filling import Players
from calibration.simulate.kits import sheets_of
from calibration.simulate.matches import SHOWCASE
from calibration.simulate.paper import Paper
from scorer._games import registry
from scorer._io import options
from tests.helpers import GAMES, stored
from tests.print.test_kits import LINK, LONGEST_LINK, texts

PPM = 12  # a printer's 300 dots an inch


def scanned(picture):
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def corner(blank, ppm=PPM):
    """What a phone sees when it is held over the code."""
    x, y, *_ = blank.fiducials[3]
    return blank.picture[round((y - 15) * ppm) : round((y + 22) * ppm), round((x - 32) * ppm) : round((x + 5) * ppm)]


@pytest.mark.parametrize("game", GAMES)
def test_each_sheet_has_the_link_as_text_and_as_a_code_and_no_command(cli, tmp_path, game):
    assert cli("sheets", game, "--link", f" {LINK}\n", "--matches", 1, "-o", tmp_path / "kit.pdf").code == 0
    pages, rules = texts(tmp_path / "kit.pdf"), registry.find(game)()
    assert all(LINK in page for page in [pages[0], *pages[-len(rules.sheets) :]])
    assert not any(command in page for page in pages for command in ("scorer score", "scorer serve"))
    for blank in sheets_of((tmp_path / "kit.pdf").read_bytes(), rules, "a4", PPM).values():
        assert scanned(corner(blank)) == LINK


@pytest.mark.parametrize("link", [LONGEST_LINK, "HTTP://[::1]:8000/?a=<b>&c={d}#e", "https://example.org/würfel/"])
def test_a_link_stays_as_it_is(link):
    kit = scorer.sheets("shapes", link=link)
    assert link in texts(kit)[-1]
    assert scanned(corner(sheets_of(kit, registry.find("shapes")(), "a4", PPM)["record"])) == link


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        *(
            (link, "no web address")
            for link in ("", "example.org", "https://", "file:///app", "http://[", "http://a:b")
        ),
        *((f"{LINK}a{gap}b", "no web address") for gap in " \n\u202e\udcff"),
        (LONGEST_LINK + "a", "too long"),
    ],
)
def test_a_bad_link_is_refused(cli, tmp_path, link, cause):
    result = cli("sheets", "shapes", "--link", link, "-o", tmp_path / "kit.pdf")
    assert result.code == 2 and cause in result.err
    assert not list(tmp_path.iterdir())


def test_a_photo_of_the_fullest_foot_gives_its_offers_its_number_and_its_marks(tmp_path):
    """With offers and a number, the tag beside the link is at its largest."""
    truth, offers = stored("split-fit")["fields"], "B:IO A:LT B:IS A:LO B:ST A:IL B:OT A:LS"
    kit = scorer.sheets("split-fit", offers=offers, matches=1, link=LONGEST_LINK, language="de")
    blank, rng = sheets_of(kit, options.game("split-fit", offers), "a4", 6)["A"], np.random.default_rng(1)
    paper = Paper(blank.picture / np.float32(255), 6, rng, colour=True)
    Players("drawn", rng, "ballpoint", False).fill(paper, blank.places, truth)
    paper.picture[: 45 * 6, 140 * 6 : 181 * 6] = 1  # the other copy of the tag
    (tmp_path / "photo.jpg").write_bytes(photograph([paper], rng, SHOWCASE, tidy=True))
    match = scorer.score(tmp_path / "photo.jpg")
    assert match.offers == offers
    assert match.fields == {field: value for field, value in truth.items() if field.startswith("A.")}
