"""Each way of marking is drawn by several writers in turn. Nearly all of their marks must be read rightly."""

from itertools import cycle

import cv2
import numpy as np
import pytest

from calibration.simulate import doodles, gestures, marking, obstacles, signs
from scorer._infer.chances import calibrated
from scorer._infer.fitted import shipped
from tests.recognise.sheets import PAPER_PPM, Sheet

SEEDS = range(4)


def share_right(game, name, kind, write, part=""):
    """`write` marks some of the fields whose id has `part`, and returns their values."""
    right = []
    for seed in SEEDS:
        sheet = Sheet(game, name, seed)
        truth = write(sheet, sheet.rects(kind, part))
        reading = sheet.evidence(kind).reading
        right += [reading[field] == value for field, value in truth.items()]
    return np.mean(right)


@pytest.mark.parametrize("pay", [marking.blot, marking.scratch, marking.colour_in])
def test_an_x_is_paid_however_it_is_covered(pay):
    def write(sheet, rects):
        truth = dict(zip(rects, ["x", "spent"] * len(rects)))
        for field, rect in rects.items():
            sheet.writer.mark(sheet.paper, rect)
            if truth[field] == "spent":
                pay(sheet.writer, sheet.paper, rect)
        return truth

    assert share_right("kingdom", "A", "box", write, "grain") > 0.97


def test_a_small_x_on_an_icon_is_an_x():
    def write(sheet, rects):
        for rect in sheet.rects("box", "grain").values():
            sheet.writer.mark(sheet.paper, rect)
        for rect in rects.values():
            marking.small_cross(sheet.writer, sheet.paper, rect)
        return dict.fromkeys(rects, "x")

    assert share_right("kingdom", "A", "box", write, "built") > 0.9


def test_tally_strokes_are_their_number():
    def write(sheet, rects):
        counts = {field: index % 4 + 1 for index, field in enumerate(rects)}
        for field, count in counts.items():
            marking.tally(sheet.writer, sheet.paper, rects[field], count)
        return {field: str(count) for field, count in counts.items()}

    assert share_right("shapes", "record", "digit", write, "pile") > 0.95


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tally_stroke_at_the_side_of_its_box_is_about_as_likely_as_none(seed):
    sheet = Sheet("shapes", "record", seed)
    for rect in sheet.rects("digit", "r2.pile").values():
        marking.tally(sheet.writer, sheet.paper, rect, 3)
    ((field, (x, y, w, h)),) = sheet.rects("digit", "r1.pile1.circle").items()
    sheet.paper.stroke([np.linspace((x + 0.07 * w, y + 0.25 * h), (x + 0.08 * w, y + 0.7 * h))], sheet.writer.pen)
    assert sheet.evidence("digit").costs[field]["1"] < 1.5


def test_a_small_digit_in_the_corner_replaces_the_struck_one():
    def write(sheet, rects):
        truth = {}
        for field, rect in rects.items():
            old, truth[field] = map(str, sheet.rng.choice(np.arange(1, 9), 2, replace=False))
            marking.corrected(sheet.writer, sheet.paper, rect, old, truth[field])
        return truth

    assert share_right("split-fit", "A", "digit", write, "g1.") > 0.7


def struck_rows(sheet, rows):
    for row in rows:
        marking.strike_through(sheet.writer, sheet.paper, row)


def outlined_squares(sheet, rows):
    for row, column in np.ndindex(3, 3):
        cells = [rows[2 * row + down][2 * column + across] for down, across in np.ndindex(2, 2)]
        marking.outline(sheet.writer, sheet.paper, cells, sheet.rng.uniform(0, 2))


@pytest.mark.parametrize("draw", [struck_rows, outlined_squares])
def test_lines_across_many_cells_are_a_mark_in_none(draw):
    def write(sheet, rects):
        cells = [field for field in rects if field[-1].isdigit()]
        truth = {field: str(sheet.rng.choice(["", *"12345678"])) for field in cells}
        for field in filter(truth.get, cells):
            sheet.writer.digit(sheet.paper, rects[field], truth[field])
        draw(sheet, np.reshape([rects[field] for field in cells], (6, 6, 4)))
        return truth

    assert share_right("split-fit", "A", "digit", write, "g1.") > 0.9


@pytest.mark.parametrize(
    ("game", "name", "kind"), [("split-fit", "A", "digit"), ("kingdom", "A", "box"), ("kingdom", "map", "owner")]
)
@pytest.mark.parametrize("cover", [obstacles.token, obstacles.label])
def test_a_field_under_a_sticker_or_a_pawn_is_hidden(game, name, kind, cover):
    hidden = []
    for seed in SEEDS:
        sheet = Sheet(game, name, seed)
        rects = list(sheet.rects(kind).values())
        for rect in rects[::11]:
            cover(sheet.paper, rect)
        hidden += list(sheet.candidates(kind).is_covered[::11])
    assert np.mean(hidden) > 0.85  # a dark pawn in a small box can pass for a blot


def test_a_lone_sticker_among_scribbles_stays_a_cover():
    sheet = Sheet("kingdom", "A", 1)
    for rect in list(sheet.rects("box", "grain").values())[:20]:
        marking.colour_in(sheet.writer, sheet.paper, rect)
    boxes = sheet.candidates("box")
    boxes.take_for("spent", boxes.is_covered)
    sticker = int(boxes.chance("spent").argmax())
    boxes.hide([sticker], 0.55)
    assert calibrated(boxes, "box", shipped()).hidden[sticker] == 1


@pytest.mark.parametrize(("grey", "share"), [(0.15, 0.9), (0.3, 1.05)])
def test_many_solid_boxes_are_a_way_of_marking_and_no_covers(grey, share):
    sheet = Sheet("kingdom", "A", 3, "ballpoint")
    rects = dict(list(sheet.rects("box", "grain").items())[:20])
    for x, y, w, h in rects.values():
        centre = np.array([x + w / 2, y + h / 2]) * PAPER_PPM
        cv2.circle(sheet.paper.picture, centre.astype(int).tolist(), int(share * w / 2 * PAPER_PPM), (grey,) * 3, -1)
    evidence = sheet.evidence("box")
    assert all(field in evidence.unknown or evidence.reading[field] == "spent" for field in rects)


@pytest.mark.parametrize(
    ("kind", "part", "families"),
    [("box", "", ("slight", "characters")), ("digit", "pile", ("pips", "counting", "roman", "figures"))],
)
def test_signs_of_a_players_own_are_unknown_and_not_the_nearest_class(kind, part, families):
    known = []
    for seed, family in enumerate(families):
        sheet = Sheet("shapes", "record", seed)
        rects = sheet.rects(kind, part)
        for rect, sign in zip(rects.values(), cycle(getattr(signs, f"_{family}")(sheet.writer, kind == "box"))):
            sign.write(sheet.paper, rect)
        unknown = sheet.evidence(kind).unknown
        known += [field not in unknown for field in rects]
    assert np.mean(known) < 0.15


def test_ticks_are_like_each_other_and_unlike_crosses():
    for seed in SEEDS:
        sheet = Sheet("shapes", "record", seed)
        for rect, style in zip(sheet.rects("box").values(), ["tick", "x_mark"] * 4):
            sheet.writer.mark(sheet.paper, rect, style)
        embeddings = sheet.candidates("box").embeddings
        alike = shipped().likeness["box"].chance(embeddings @ embeddings.T)
        assert alike[::2, 1::2].mean() < 0.5 < min(alike[::2, ::2].mean(), alike[1::2, 1::2].mean())


def test_the_x_of_joined_up_writing_is_an_x():
    def write(sheet, rects):
        style = int(sheet.rng.integers(1000))
        for rect in rects.values():
            sheet.paper.stroke(sheet.writer.placed(gestures.curly_cross(style, sheet.rng), rect, 0.8), sheet.writer.pen)
        return dict.fromkeys(rects, "x")

    assert share_right("kingdom", "A", "box", write, "grain") > 0.95


@pytest.mark.parametrize(("game", "kind"), [("split-fit", "digit"), ("kingdom", "box")])
def test_a_made_up_mark_is_unknown(game, kind):
    unknown = []
    for seed in range(8):
        sheet = Sheet(game, "A", seed)
        rects = dict(list(sheet.rects(kind).items())[:12])
        for rect in rects.values():
            sheet.paper.stroke(sheet.writer.placed(doodles.doodle(seed, sheet.rng), rect, 0.75), sheet.writer.pen)
        unknown.append(len(sheet.evidence(kind).unknown & rects.keys()) / len(rects))
    assert np.mean(unknown) > 0.7
