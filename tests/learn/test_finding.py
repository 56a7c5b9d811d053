"""Aligning a learned page and taking its print out, on small pages drawn to order."""

import cv2
import numpy as np
import pytest

from calibration.measure import jobs
from scorer._io.kitfile import LearnedPage
from scorer._locate.images import PPM
from scorer._locate.learned import fit as learned_fit
from scorer._locate.learned.features import busy_part
from scorer._locate.learned.redraw import plain_blank, redrawn
from scorer._locate.learned.relief import learned_patches
from scorer._locate.learned.search import Pattern, search
from scorer._locate.learned.twins import which_twin
from scorer._locate.template import Template
from scorer._model.field import Kind
from scorer._model.page import Place
from tests.locate import forms

SIDE = 6  # millimetres, of a box


def page_of_rows(grey=0):
    page, rng = np.full((120 * PPM, 160 * PPM), 255, np.uint8), np.random.default_rng(0)
    for y in range(12, 110, 12):
        cv2.putText(page, str(rng.integers(1000, 9999)), (8 * PPM, (y + 5) * PPM), cv2.FONT_HERSHEY_SIMPLEX, 0.7, 0, 2)
        for x in range(30, 150, SIDE):
            cv2.rectangle(page, (x * PPM, y * PPM), ((x + SIDE) * PPM, (y + SIDE) * PPM), grey, 1)
    return cv2.GaussianBlur(page, (0, 0), 0.6)


def grown(page, photo, slip=0):
    on_paper = np.array([(x, y) for x in (70, 95, 120) for y in (30, 60, 90)], float)
    fit = learned_fit.grow(photo, learned_patches(page), on_paper, (on_paper + np.array([slip, 0])) * PPM - 0.5)
    return fit and fit.alignment


def test_features_that_are_one_box_off_are_put_right_by_the_labels():
    page = page_of_rows()
    alignment = grown(page, page, slip=SIDE)
    assert abs(alignment.warp.to_photo(alignment.patches) / PPM - alignment.patches).max() < 0.5


def test_a_false_feature_that_stretches_the_page_leaves_no_seam():
    page, on_paper = (
        page_of_rows(),
        np.array([*((x, y) for x in (9, 20) for y in (15, 50, 85, 110)), (102, 110)], float),
    )
    in_photo = on_paper * PPM - 0.5
    in_photo[-1, 0] -= SIDE * PPM
    alignment, _ = learned_fit.grow(page, learned_patches(page), on_paper, in_photo)
    assert abs(alignment.warp.to_photo(alignment.patches) / PPM - alignment.patches).max() < 0.5


def test_scribbles_do_not_pull_the_boxes_under_them_out_of_place():
    page = page_of_rows(grey=150)
    photo, rng = page.copy(), np.random.default_rng(0)
    for start in rng.integers((120, 140), (330, 310), (150, 2)):
        cv2.line(photo, start.tolist(), (start + rng.integers(-14, 14, 2)).tolist(), 60, 2)
    alignment = grown(page, photo)
    assert abs(alignment.warp.to_photo(alignment.patches) / PPM - alignment.patches).max() < 0.25


def test_pale_lines_match_under_heavy_writing_but_not_where_they_are_missing():
    page, writing = page_of_rows(grey=190), np.full((120 * PPM, 160 * PPM), 255, np.uint8)
    for start in np.random.default_rng(0).integers((120, 20), (600, 460), (250, 2)):
        cv2.line(writing, start.tolist(), (start + np.array([14, 18])).tolist(), 60, 2)
    assert np.median(grown(page, np.minimum(page, writing)).scores) > 0.5
    assert grown(page, np.minimum(page_of_rows(grey=255), writing)) is None


def test_the_bare_table_is_left_out_of_the_first_look():
    photo = np.random.default_rng(0).integers(60, 70, (1500, 2000), np.uint8)
    photo[500:980, 900:1540] = page_of_rows()
    part = busy_part(photo)
    assert abs(np.r_[part.corner, part.corner + part.picture.shape[::-1]] - (900, 500, 1540, 980)).max() < 60


@pytest.mark.parametrize("zoom", [0.7, 1.5, 3])
def test_a_page_with_print_on_a_small_part_is_found_from_near_and_far(zoom):
    page = np.full((297 * PPM, 210 * PPM), 255, np.uint8)
    page[100:340, 100:500] = page_of_rows()[:240, :400]
    cv2.putText(page, "My kingdom", (130, 100), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 0, 2, cv2.LINE_AA)
    photo = cv2.resize(np.pad(page, 20, mode="edge"), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    (find,) = search(cv2.GaussianBlur(photo, (0, 0), 0.7), [Pattern(page)])
    assert abs(find.alignment.warp.to_photo(np.array([[90.0, 60.0]])) / zoom - (380, 260)).max() < 2


def test_the_networks_are_shown_the_print_that_was_taken_out():
    page, places = np.full((60 * PPM, 60 * PPM), 255, np.uint8), [Place("box", Kind.BOX, (20, 20, 10, 10))]
    cv2.circle(page, (100, 100), 10, 60, -1)
    photo = cv2.GaussianBlur(cv2.convertScaleAbs(page, alpha=0.8, beta=20), (0, 0), 0.7)
    sheet, removed = redrawn(photo, page, Template(places, plain_blank(page.shape, places)))
    assert removed[100, 100] > 120 > 10 > removed[85, 85]
    assert abs(int(sheet[100, 100]) - int(sheet[86, 86])) < 15


def test_icons_go_though_the_blank_was_printed_paler_and_photographed_with_grain():
    rng, page = np.random.default_rng(0), np.full((100 * PPM, 160 * PPM), 235, np.uint8)
    places = [Place(f"{x} {y}", Kind.BOX, (x, y, 8, 8)) for x in range(10, 140, 12) for y in range(10, 90, 24)]
    icons = np.zeros_like(page)
    for x, y, w, h in np.array([place.rect for place in places]) * PPM:
        cv2.circle(icons, (int(x + w // 2), int(y + h // 2)), 8, 1, -1)
    mottle = cv2.GaussianBlur(rng.normal(0, 25, page.shape), (0, 0), 1.5)
    blank = cv2.convertScaleAbs(cv2.GaussianBlur(page - 70 * icons, (0, 0), 0.7) + mottle)
    photo = cv2.GaussianBlur(page - 130 * icons, (0, 0), 0.7)
    sheet, _ = redrawn(photo, blank, Template(places, plain_blank(page.shape, places)))
    assert sheet[icons > 0].mean() > 0.9 * np.median(sheet)


def test_pale_boxes_under_bold_outlines_are_drawn_again_but_covered_ones_are_not():
    page = np.full((60 * PPM, 160 * PPM), 255, np.uint8)
    places = [Place(f"{x} {y}", Kind.DIGIT, (x, y, 14, 14)) for x in range(10, 140, 16) for y in (14, 30)]
    pencil, blank = page.copy(), plain_blank(page.shape, places)
    for x, y, w, h in np.array([place.rect for place in places]) * PPM:
        page[y : y + h, x : x + w] = 225
        if 200 < x < 400:
            cv2.rectangle(pencil, (int(x - 4), int(y - 4)), (int(x + w + 4), int(y + h + 4)), 70, 3)
    photo = cv2.GaussianBlur(np.minimum(page, pencil), (0, 0), 0.7)
    photo[:, 480:] = 240
    sheet, _ = redrawn(photo, page, Template(places, blank))
    assert sheet[:, 250:400][blank[:, 250:400] > 100].mean() < 0.7 * np.median(sheet)
    assert sheet[:, 520:][blank[:, 520:] > 100].mean() > 0.8 * np.median(sheet)


def test_a_page_that_is_bent_far_is_found_when_all_of_its_print_matches():
    page = np.full((280 * PPM, 200 * PPM), 255, np.uint8)
    for spot in np.random.default_rng(0).integers((20, 30), (740, 1110), (400, 2)):
        cv2.putText(page, str(spot.sum()), spot.tolist(), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0, 1, cv2.LINE_AA)
    down, across = np.indices((1160, 940), np.float32)
    photo = cv2.remap(page, across - 20 - 80 * (down / 580 - 1) ** 2, down - 20, cv2.INTER_LINEAR, borderValue=255)
    (find,) = search(photo, [Pattern(page)])
    assert abs(find.alignment.warp.to_photo(np.array([[100.0, 140.0]])) - (420, 580)).max() < 2


def test_tints_and_icons_go_and_paper_does_not_burn_out_though_the_blank_was_shaded():
    page = np.full((100 * PPM, 160 * PPM), 255, np.uint8)
    places = [Place(f"{x} {y}", Kind.DIGIT, (x, y, 14, 14)) for x in range(10, 140, 18) for y in range(10, 80, 18)]
    for number, (x, y, w, h) in enumerate(np.array([place.rect for place in places]) * PPM):
        page[y : y + h, x : x + w] = 190 + 40 * (number % 2)
        cv2.circle(page, (int(x + w // 2), int(y + h // 2)), 3 * PPM, 150, -1)
    blank = cv2.convertScaleAbs(page * np.linspace(0.7, 1, page.shape[1]))
    photo = cv2.GaussianBlur(cv2.convertScaleAbs((page / 255) ** 1.6, alpha=230), (0, 0), 0.8)
    sheet, _ = redrawn(photo, blank, Template(places, plain_blank(page.shape, places)))
    insides = [sheet[y + 6 : y + h - 6, x + 6 : x + w - 6] for x, y, w, h in np.array([p.rect for p in places]) * PPM]
    assert max(np.ptp(inside) for inside in insides) < 20
    assert sheet.max() < 250


def test_twins_are_told_by_their_letter_and_not_by_a_frame_that_lies_a_little_off():
    def page(letter, frame):
        picture = np.full((100 * PPM, 120 * PPM), 255, np.uint8)
        cv2.putText(picture, letter, (80, 80), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0, 1, cv2.LINE_AA)
        picture[frame : frame + 3] = 0
        return picture

    twins = [LearnedPage("A", [], page("A", 300)), LearnedPage("B", [], page("B", 303))]
    assert [which_twin(page("A", 303), twins), which_twin(page("B", 300), twins)] == [0, 1]


def test_a_line_drawn_over_bold_dashes_stays_whole_and_bare_dashes_go():
    page = np.full((60 * PPM, 60 * PPM), 255, np.uint8)
    page[79:82, np.arange(240) % 14 < 7] = page[159:162, np.arange(240) % 14 < 7] = 0
    photo = 30 + page // 4 * 3
    photo[79:82] = np.minimum(photo[79:82], 110)
    places = [Place(f"cut {y}", Kind.EDGE, (20, y, 20, 0)) for y in (20, 40)]
    sheet, _ = redrawn(cv2.GaussianBlur(photo, (0, 0), 0.7), page, Template(places, np.zeros_like(page)))
    assert sheet[80, 90:150].max() < 150 < 180 < sheet[160, 90:150].min()


def test_a_photo_keeps_its_grain_far_from_the_fields():
    page, places = page_of_rows(), [Place("box", Kind.BOX, (30, 12, SIDE, SIDE))]
    photo = cv2.convertScaleAbs(page * 0.6 + np.random.default_rng(0).normal(20, 5, page.shape))
    sheet, _ = redrawn(photo, page, Template(places, plain_blank(page.shape, places)))
    assert 4 < sheet[460:].std() < 6
    assert np.ptp(sheet[300:]) < 60  # and none of the print


@pytest.mark.parametrize(("seed", "dpi", "lettered"), [(0, 200, True), (5, 150, True), (3, 300, False)])
def test_a_scan_of_425_like_boxes_is_found_with_each_box_in_its_place(seed, dpi, lettered):
    form, rng = forms.answer_sheet(lettered=lettered), np.random.default_rng(seed)
    shot = forms.scanned(form.paper(rng), rng, dpi)
    (find,) = search(shot.photo, [Pattern(form.page().picture)])
    assert shot.misses(find, form.places).max() < 0.5


@pytest.mark.parametrize(("way", "slip"), [(1, (0, 11)), (1, (80, 88)), (-1, (0, 0))])
def test_like_boxes_that_are_rows_off_or_upside_down_are_put_right(way, slip):
    page, around = forms.answer_sheet(lettered=False).page().picture, np.array([[-20, -20], [20, -20], [0, 20]])
    middle = np.array([135.5, 207.5])  # of a box
    alignment, _ = learned_fit.grow(page, learned_patches(page), middle + around, (middle + slip + way * around) * PPM)
    assert abs(alignment.warp.to_photo(alignment.patches) / PPM - alignment.patches).max() < 0.5


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_a_creased_card_is_followed_over_its_folds(seed):
    form = forms.score_card(rng := np.random.default_rng(seed))
    shot = forms.creased(form.paper(rng), rng)
    (find,) = search(shot.photo, [Pattern(form.page().picture)])
    assert shot.misses(find, form.places).max() < 1.2


def test_another_card_with_like_rows_is_not_bent_until_it_fits():
    ours, other = (forms.score_card(np.random.default_rng(seed)) for seed in (0, 1))
    rng = np.random.default_rng(0)
    assert search(forms.creased(other.paper(rng), rng, 0.1).photo, [Pattern(ours.page().picture)]) == []


def test_bare_boxes_on_a_dark_ground_are_not_taken_for_stickers():
    (scan,), truth, _ = jobs.scanned(jobs.Job("shapes", jobs.LEARNED, 6, "drawn"))
    boxes = scan.views[0].candidates[Kind.DIGIT]
    assert set(boxes.ids) - truth.fields.keys() and not boxes.is_covered.any()


def test_features_that_lie_on_one_line_of_the_photo_give_no_fit():
    page = page_of_rows()
    on_paper = np.array([(20, 20), (120, 30), (60, 90), (140, 100)], float)
    assert learned_fit.spread(np.full_like(page, 255), learned_patches(page), on_paper, on_paper * [0, PPM]) is None
