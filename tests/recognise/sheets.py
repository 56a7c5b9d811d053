"""One of our sheets, written on and read without a camera, which makes a test of many marks quick."""

import cv2
import numpy as np

from calibration.simulate import hands, optics
from calibration.simulate.kits import VERSIONS, blank_sheets
from calibration.simulate.paper import Paper, pick_pen, printed
from calibration.simulate.writer import Writer
from scorer._games import registry
from scorer._infer.chances import calibrated
from scorer._infer.evidence import from_candidates
from scorer._infer.fitted import shipped
from scorer._locate.images import PPM
from scorer._locate.located import Located, SheetLabel
from scorer._locate.template import Template, draw_blank
from scorer._recognise.networks import run_network
from scorer._recognise.sheet import recognise

PAPER_PPM = 6


class Sheet:
    """The seed also chooses the layout, so that a run of seeds covers them all."""

    def __init__(self, game, name, seed, pen="pencil"):
        self.rng, version = np.random.default_rng(seed), VERSIONS[seed % len(VERSIONS)]
        self.game, self.name = registry.find(game)(None), name
        page = self.game.kit.sheet(name, None, version)
        self.template, self.places = Template(page.places, draw_blank(page)), page.places
        left, top = (round(side * PAPER_PPM) for side in page.frame.origin("a4"))
        height, width = (side * PAPER_PPM // PPM for side in self.template.blank.shape)
        picture = blank_sheets(game, None, "a4", PAPER_PPM, version)[name].picture[top:, left:][:height, :width]
        self.paper = Paper(printed(picture, self.rng), PAPER_PPM, self.rng)
        self.writer = Writer(hands.pick("drawn", self.rng), pick_pen(self.rng, pen), "drawn", self.rng)

    def rects(self, kind, part=""):
        return {place.id: place.rect for place in self.places if place.kind == kind and part in place.id}

    def candidates(self, kind, light=lambda picture: 0.85 * picture):
        picture = cv2.resize(self.paper.picture, self.template.blank.shape[::-1], interpolation=cv2.INTER_AREA)
        rectified = optics.develop(light(picture), self.rng, 0.6, 0.006)
        none = np.zeros(len(self.places), bool)
        located = Located(
            SheetLabel(self.game.name, self.name, None), self.template, rectified, None, none, none, ~none
        )
        return recognise("photo", "", located, run_network).candidates[kind]

    def evidence(self, kind, **options):
        return from_candidates(calibrated(self.candidates(kind, **options), kind, shipped()), self.game.fields)
