import cv2
import numpy as np
import pytest

from scorer._games.areas import Area
from scorer._learn import places
from scorer._learn.places import CountError, propose_grids
from scorer._learn.straighten import FINE_PPM, straighten
from scorer._learn.tracing import bounds, shapes_in, whole
from scorer._locate.images import project
from scorer._model.field import Kind

LOOKS = ("square", "round", "touching", "dashed", "tint", "white on dark", "icon")
LIGHT = 0.77 + 0.17 * np.sin(np.linspace(0, 8, 1220))  # across a photo


def pixels(*lengths):
    return tuple(round(length * FINE_PPM) for length in lengths)


def dashes(page, start, end, dash=1.0, gap=0.8):
    length = np.hypot(*np.subtract(end, start))
    for at in np.arange(0, length, dash + gap):
        ends = [start + np.subtract(end, start) * min(1, along / length) for along in (at, at + dash)]
        cv2.line(page, pixels(*ends[0]), pixels(*ends[1]), 40, 1)


def row(look, count, side, wrap):
    page = np.full(pixels(70, 130), 60 if look == "white on dark" else 255, np.uint8)
    pitch = side + (0 if look == "touching" else 1.6)
    boxes = np.array([(20 + i % wrap * pitch, 10 + i // wrap * pitch, side, side) for i in range(count)])
    cv2.putText(page, "Grain", pixels(4, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 128, 2)
    for x, y, _, _ in boxes:
        corners, middle = (pixels(x, y), pixels(x + side, y + side)), pixels(x + side / 2, y + side / 2)
        if look == "round":
            cv2.circle(page, middle, *pixels(side / 2), 0, 1, cv2.LINE_AA)
        elif look == "dashed":
            points = np.array([(x, y), (x + side, y), (x + side, y + side), (x, y + side)])
            for start, end in zip(points, np.roll(points, 1, axis=0)):
                dashes(page, start, end)
        elif look in ("tint", "white on dark"):
            cv2.rectangle(page, *corners, 220 if look == "tint" else 255, -1)
        else:
            cv2.rectangle(page, *corners, 0, 1)
        if look == "icon":
            cv2.circle(page, middle, *pixels(side / 3), 120, -1)
    return page, boxes


def rough(boxes, rng):
    low, high = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    low, high = (edge + rng.choice([-1.5, 1.5], 2) for edge in (low, high))
    return np.r_[low, high - low]


def area(count, columns=0, edges=(), name="row"):
    return Area(name, "A", "", [str(i) for i in range(count)], columns, edges)


def fields_in(page, rect, area, kind):
    return places.fields_in(page, rect, area, [kind] * len(area.fields))


@pytest.mark.parametrize("look", LOOKS)
def test_boxes_of_any_look_are_found_in_reading_order_and_counted_truly(look):
    rng = np.random.default_rng(LOOKS.index(look))
    for count, side, wrap in ((1, rng.uniform(5, 16), 1), (3, rng.uniform(5, 16), 3), (9, rng.uniform(5, 9), 5)):
        page, boxes = row(look, count, side, wrap)
        rect = rough(boxes, rng)
        found = np.array(list(fields_in(page, rect, area(count), Kind.BOX).values()))
        assert abs(found - boxes).max() < 0.8
        for wrong in {count - 1, count + 1, 2 * count} - {0}:
            with pytest.raises(CountError) as miss:
                fields_in(page, rect, area(wrong), Kind.BOX)
            assert miss.value.found == count


def test_empty_paper_has_no_box_and_a_bare_icon_is_one():
    page, rect = np.full(pixels(40, 40), 255, np.uint8), np.array([10.0, 10, 10, 10])
    with pytest.raises(CountError) as miss:
        fields_in(page, rect, area(1), Kind.BOX)
    assert miss.value.found == 0
    for x in (11, 14.5, 18):
        cv2.line(page, pixels(x, 11), pixels(x, 19), 0, 2)
    assert abs(fields_in(page, rect, area(1), Kind.BOX)["0"] - (11, 11, 7, 8)).max() < 0.8


def dotted_map(page, x, y, columns, rows, side=15):
    for column in range(1, columns):
        dashes(page, (x + column * side, y), (x + column * side, y + rows * side), 0.3, 2.2)
    for line in range(1, rows):
        dashes(page, (x, y + line * side), (x + columns * side, y + line * side), 0.3, 2.2)
    cv2.rectangle(page, pixels(x, y), pixels(x + columns * side, y + rows * side), 0, 3)
    spaces = np.array([(x + i % columns * side, y + i // columns * side, side, side) for i in range(columns * rows)])
    for left, top, _, _ in spaces:
        cv2.rectangle(page, pixels(left + 4, top + 4), pixels(left + side / 2, top + side / 2), 90, -1)
    return spaces


def test_a_map_has_its_spaces_and_the_lines_between_them():
    page = np.full(pixels(90, 110), 255, np.uint8)
    spaces = dotted_map(page, 10, 12, 5, 4)
    rect, edges = rough(spaces, np.random.default_rng(0)), [("across", "0", "1"), ("down", "0", "5")]
    fields = fields_in(page, rect, area(20, 5, edges), Kind.OWNER)
    assert abs(np.array(list(fields.values())) - [*spaces, (25, 12, 0, 15), (10, 27, 15, 0)]).max() < 0.6
    for count, columns in ((25, 5), (16, 4), (20, 4), (40, 10)):
        with pytest.raises(CountError) as miss:
            fields_in(page, rect, area(count, columns, edges), Kind.OWNER)
        assert (miss.value.found, miss.value.columns) == (20, 5)


def test_grids_are_proposed_when_the_page_has_just_as_many():
    page = np.full(pixels(80, 150), 255, np.uint8)
    for x in (80, 10):
        dotted_map(page, x, 10, 4, 4)
    grids = [area(16, 4, name=name) for name in ("g1", "g2", "g3")]
    shapes = shapes_in(page, whole(page))
    proposed = sorted(bounds(cells).tolist() for cells in propose_grids(page, shapes, grids[:2]))
    assert abs(np.array(proposed) - [(10, 10, 60, 60), (80, 10, 60, 60)]).max() < 1
    assert propose_grids(page, shapes, grids) == []


def test_a_photo_of_a_blank_loses_its_table_its_slant_and_its_uneven_light():
    page = np.full(pixels(297, 210), 255, np.uint8)
    dotted_map(page, 30, 60, 10, 10)
    corners = np.float32([(90, 80), (1130, 105), (1150, 1560), (60, 1540)])
    matrix = cv2.getPerspectiveTransform(
        np.float32([(0, 0), pixels(210, 0), pixels(210, 297), pixels(0, 297)]), corners
    )
    photo = cv2.warpPerspective(page, matrix, (1220, 1650), borderValue=90) * LIGHT
    straight = straighten((photo + np.random.default_rng(0).normal(0, 2, photo.shape)).clip(0, 255).astype(np.uint8))
    border = project(matrix, np.array([(30, 60), (180, 60), (180, 210), (30, 210)]) * FINE_PPM) / (1220, 1650)
    (left, top), (right, top_too), (right_too, _), (left_too, _) = project(straight.from_picture, border)
    assert max(abs(top - top_too), abs(left - left_too), abs(right - right_too)) < 0.4
    assert cv2.blur(straight.picture, (9, 9))[:, [20, -20]].min() > 235


@pytest.mark.parametrize("kind", [Kind.BOX, Kind.DIGIT, Kind.INITIALS])
def test_a_rectangle_anywhere_gives_its_boxes_or_a_count(kind):
    rng, page = np.random.default_rng(0), row("square", 3, 9, 3)[0]
    outcomes = []
    for _ in range(25):
        rect = np.r_[rng.uniform(-20, [140, 80]), rng.choice([0.1, 2, 5, 30], 2)]
        try:
            outcomes.append(len(fields_in(page, rect, area(1 if kind == Kind.INITIALS else 3), kind)))
        except CountError as miss:
            outcomes.append(miss.found)
    assert 0 in outcomes and max(outcomes) <= 3


def test_a_grid_keeps_the_cells_that_artwork_hides():
    page, cells = row("round", 25, 9, 5)
    cv2.circle(page, pixels(46, 36), *pixels(9), 230, -1)
    found = fields_in(page, rough(cells, np.random.default_rng(0)), area(25, 5), Kind.DIGIT)
    assert abs(np.array(list(found.values())) - cells).max() < 0.8


def test_a_lone_box_does_not_take_in_the_label_that_touches_it():
    page, boxes = row("square", 1, 7, 1)
    cv2.putText(page, "3", pixels(16.8, 15.5), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)
    assert abs(fields_in(page, boxes[0], area(1), Kind.BOX)["0"] - boxes[0]).max() < 0.8


def test_boxes_that_run_into_the_artwork_are_found_by_their_look():
    page, boxes = row("tint", 7, 7, 4)
    for x, y, side, _ in boxes:
        cv2.circle(page, pixels(x + side / 2, y + side / 2), *pixels(1.5), 120, -1)
    x, y = boxes[3, :2]
    cv2.line(page, pixels(x + 6, y + 3), pixels(x + 30, y + 3), 220, 9)
    cv2.line(page, pixels(x - 2, y + 3), pixels(x + 1, y + 3), 220, 9)
    rect = rough(boxes, np.random.default_rng(0))
    assert abs(np.array(list(fields_in(page, rect, area(7), Kind.BOX).values())) - boxes).max() < 0.8
    with pytest.raises(CountError):
        fields_in(page, rect, area(8), Kind.BOX)


@pytest.mark.parametrize("look", ["square", "round", "tint", "dashed"])
@pytest.mark.parametrize("count", [1, 2])
def test_boxes_do_not_take_in_the_words_that_touch_them(look, count):
    page, boxes = row(look, 2 * count - 1, 5, 1)
    page[pixels(15.8)[0] : pixels(22.4)[0]] = 255
    boxes = boxes[::2]
    for x, y, side, _ in boxes:
        cv2.putText(page, "No", pixels(x + side - 0.3, y + side - 0.6), cv2.FONT_HERSHEY_SIMPLEX, 0.85, 0, 2)
    rect = bounds(boxes) + np.array([-1, -1, 6, 2])
    assert abs(np.array(list(fields_in(page, rect, area(count), Kind.BOX).values())) - boxes).max() < 0.8


@pytest.mark.parametrize("kind", [Kind.BOX, Kind.DIGIT, Kind.NUMBER])
def test_no_boxes_are_invented_in_words_or_on_a_line(kind):
    page = np.full(pixels(70, 130), 255, np.uint8)
    for y, text, size in (
        (12, "Pile one has all", 1.2),
        (30, "and the top red cap", 0.8),
        (34, "mill the pill, Bill", 0.8),
    ):
        cv2.putText(page, text, pixels(10, y), cv2.FONT_HERSHEY_SIMPLEX, size, 0, 2)
    cv2.line(page, pixels(5, 55), pixels(120, 55), 0, 2)
    for rect in ((9, 5, 45, 10), (20, 5, 24, 9), (9, 25, 30, 11), (14, 26, 20, 8), (10, 46, 40, 12)):
        for count in (2, 3):
            with pytest.raises(CountError):
                fields_in(page, np.array(rect, float), area(count), kind)


def test_a_score_card_has_wider_sums_a_gutter_tinted_rows_and_a_crease():
    page, lefts = np.full(pixels(60, 150), 255, np.uint8), np.cumsum([10, 12, 12, 12, 20, 4, 12, 12, 24])
    page[slice(*pixels(19, 28)), slice(*pixels(10, 118))] = 215
    for x in lefts:
        cv2.line(page, pixels(x, 10), pixels(x, 37), 90, 1)
    for y in (10, 19, 28, 37):
        cv2.line(page, pixels(10, y), pixels(118, y), 90, 1)
    cv2.line(page, pixels(41, 0), pixels(41, 60), 190, 1)
    cells = np.array([(x, y, w, 9) for y in (10, 19, 28) for x, w in zip(lefts, np.diff(lefts)) if w > 4])
    rng = np.random.default_rng(0)
    for wanted in (cells, cells[7:14], cells[3::7], cells[13:14]):
        found = fields_in(page, rough(wanted, rng), area(len(wanted)), Kind.NUMBER)
        assert abs(np.array(list(found.values())) - wanted).max() < 0.8
    with pytest.raises(CountError) as miss:
        fields_in(page, rough(cells, rng), area(24), Kind.NUMBER)
    assert miss.value.found == 21
