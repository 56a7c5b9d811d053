"""A box that holds a whole number."""

from collections import Counter
from itertools import groupby, product

import cv2
import numpy as np
import pytest

from calibration.simulate import doodles, gestures, hands, optics, ruling
from calibration.simulate.paper import Paper, pick_pen
from calibration.simulate.writer import Writer
from scorer._locate.images import PPM
from scorer._locate.learned.redraw import plain_blank
from scorer._model.field import Kind
from scorer._model.page import Place
from scorer._recognise import spelling
from scorer._recognise.classes import OUTPUTS, SYMBOLS, UNKNOWN
from scorer._recognise.crops import planes_of
from scorer._recognise.networks import classify, run_network
from scorer._recognise.spill import spilt

CLASSES = OUTPUTS["numbers"].classes


def test_a_numbers_chance_is_that_of_all_the_ways_to_spell_it():
    steps = np.random.default_rng(0).dirichlet(np.ones(len(SYMBOLS)), 4)
    expected = Counter()
    for path in product(range(len(SYMBOLS)), repeat=len(steps)):
        text = "".join(SYMBOLS[symbol] for symbol, _ in groupby(path))
        expected[text if text in CLASSES else UNKNOWN] += steps[range(len(steps)), path].prod()
    assert spelling.chances(steps[None])[0] == pytest.approx([expected[name] for name in CLASSES], abs=1e-6)


def read(texts, seed):
    rng, rects = np.random.default_rng(seed), [(10 + 20 * (i % 4), 10 + 11 * (i // 4), 20, 11) for i in range(20)]
    paper = Paper(np.ones((75 * PPM, 100 * PPM), np.float32), PPM, rng)
    ruling.printed_grid(paper, 10 + 20 * np.arange(5), 10 + 11 * np.arange(6))
    writer = Writer(hands.pick("drawn", rng), pick_pen(rng, "ballpoint"), "drawn", rng)
    others = {"-": gestures.dash(rng), "x": gestures.cross(rng), UNKNOWN: doodles.doodle(seed, rng)}
    for text, (x, y, w, h) in zip(texts, rects):
        if text in others:
            paper.stroke(writer.placed(others[text], (x + (w - h) / 2, y, h, h), 0.7), writer.pen)
        elif text:
            writer.number(paper, (x, y, w, h), text)
    places = [Place(str(i), Kind.NUMBER, rect) for i, rect in enumerate(rects)]
    photo = optics.develop(0.85 * paper.picture[:, :, 0], rng, 0.5, 0.006)
    planes = planes_of(photo, plain_blank(photo.shape, places))
    found = classify(planes, places, run_network, {Kind.NUMBER: np.ones(len(places))})[Kind.NUMBER]
    return [CLASSES[best] for best in found.chances.argmax(axis=1)]


def test_up_to_three_digits_a_minus_a_dash_and_a_cross_are_read():
    texts = ["0", "7", "-1", "-3", "11", "25", "48", "-60", "-99", "100", "111", "256", "999", "340", "82", "5"]
    texts += ["", "-", "x", UNKNOWN]
    assert np.mean([np.array(read(texts, seed)) == texts for seed in range(6)]) >= 0.92


@pytest.mark.parametrize(
    ("top", "bottom", "usual", "is_a_tail"),
    [(4, 15, 9, True), (11, 22, 9, False), (4, 17, 9, True), (4, 17, 4, False)],
    ids=["a tail", "a number", "a long tail", "a small number that touches the one above"],
)
def test_the_tail_of_the_number_above_is_no_number(top, bottom, usual, is_a_tail):
    photo, rects = np.full((40 * PPM, 80 * PPM), 220, np.uint8), [(x, 12, 20, 11) for x in (10, 30, 50)]
    cv2.line(photo, (20 * PPM, top * PPM), (19 * PPM, bottom * PPM), 60, 2)
    for x in (40, 60):
        cv2.line(photo, (x * PPM, 13 * PPM), (x * PPM, (13 + usual) * PPM), 60, 2)
    planes = planes_of(photo, plain_blank(photo.shape, [Place("box", Kind.NUMBER, rect) for rect in rects]))
    assert spilt(planes, rects).tolist() == [is_a_tail, False, False]
