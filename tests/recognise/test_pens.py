import numpy as np

from calibration.measure.trial import TOOLS
from calibration.simulate.filling import Players
from calibration.simulate.paper import Pen
from scorer import _pipeline
from scorer._io.sources import Source
from scorer._model.said import Said
from scorer._recognise import crops
from tests.helpers import png, scans, stored
from tests.recognise.sheets import Sheet

FELT, FAINT = Pen(1.1, 1.0, 0.03), Pen(0.35, 0.3, 0.2)


def filled_map(seed, pens):
    sheet, fields = Sheet("kingdom", "map", seed), stored("kingdom")["fields"]
    players = Players("drawn", sheet.rng, "ordinary", True)
    players.writers["A"].pen, players.writers["B"].pen = pens
    players.fill(sheet.paper, sheet.places, fields)
    return sheet, fields


def test_the_pen_on_a_sheet_with_three_ticks_is_not_that_of_its_erased_marks():
    assert crops.pen_strength(np.array([18.0, 19, 20, 21, 26, 90, 100, 110])) == 100


def test_faint_lines_on_a_map_are_found_beside_those_of_a_felt_tip():
    right = []
    for seed in range(6):
        sheet, fields = filled_map(seed, (FELT, FAINT))
        right += [value == fields.get(field, "") for field, value in sheet.evidence("edge").reading.items()]
    assert np.mean(right) > 0.98


def test_a_felt_tip_on_most_of_the_print_does_not_make_the_rest_pass_for_glare():
    for seed in range(4):
        sheet, _ = filled_map(seed, (FELT, FELT))
        assert not sheet.evidence("edge").unseen


def test_grain_in_unticked_boxes_does_not_pass_for_a_pen():
    fields = {field: value for field, value in stored("shapes")["fields"].items() if value.isdigit()}
    picture, _ = scans("shapes", fields)["record"]
    grainy = np.clip(picture * 0.6 + np.random.default_rng(0).normal(0, 8, picture.shape), 0, 255).astype(np.uint8)
    (view,) = _pipeline.scan(Source("photo", png(grainy)), Said(), TOOLS).views
    assert view.candidates["box"].pressure.max() < 0.5
