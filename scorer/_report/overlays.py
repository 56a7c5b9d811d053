"""What a presentation points at on the photos: the sheets, close-ups of them, and the marks to lay over them."""

from collections.abc import Iterable, Mapping, Sequence

from scorer._judge.verdict import Ruling
from scorer._model.field import FieldId
from scorer._model.page import Rect
from scorer._model.words import capitalised, sheet_name, tr, who
from scorer._recognise.views import View
from scorer._report import photos
from scorer._report.model import CloseUp, Foul, Key, Overlay, Sheet

AROUND_MM = 9.0  # of a close-up, so that a field is seen among its neighbours
_OUTLINE_MM = 1.0  # how far a close-up's outline keeps from its field

# By group. White text is legible on each.
_COLOURS = (
    "#5a5a5a",
    "#0060b0",
    "#b85400",
    "#00754e",
    "#8a3aa0",
    "#7a6a00",
    "#b03070",
    "#007a8a",
    "#6b4226",
    "#4040c0",
)
_STYLE_COLOURS = {
    "line": "#1a1a1a",
    "foul": "#c8001e",
    "unsure": "#9a5b00",
    "corrected": "#0060b0",
    "pointer": "#a000a0",
}


def bounds(rects: Iterable[Rect], margin: float = 0.0) -> Rect:
    x0, y0, x1, y1 = zip(*((x, y, x + w, y + h) for x, y, w, h in rects))
    return min(x0) - margin, min(y0) - margin, max(x1) - min(x0) + 2 * margin, max(y1) - min(y0) + 2 * margin


def sheets(ruling: Ruling, views: Mapping[str, View]) -> list[Sheet]:
    found: list[Sheet] = []
    for name in (name for name in (*ruling.game.sheets, *ruling.game.boards) if name in views):
        title = tr("{player}'s board for game {game}", player=who(name[0]), game=name[-1])
        title = sheet_name(name) if name in ruling.game.sheets else title
        found.append(
            {
                "name": str(name),
                "title": ruling.say(capitalised(title)),
                "size_mm": photos.size_mm(views[name].shown),
                "rects": {place.id: rounded(place.rect) for place in views[name].places},
            }
        )
    return found


def rounded(rect: Rect) -> Rect:
    x, y, width, height = (round(float(length), 2) for length in rect)
    return x, y, width, height


def rects_on(sheet: Sheet, fields: Iterable[FieldId]) -> list[Rect]:
    return [sheet["rects"][field] for field in fields if field in sheet["rects"]]


def crops(seen: Iterable[Sheet], fields: Sequence[FieldId], margin: float) -> list[CloseUp]:
    """One for each sheet that has some of the fields. Without a margin it is the field alone, with no outline."""
    return [
        {
            "sheet": sheet["name"],
            "frame": rounded(bounds(rects, margin)),
            "rects": [rounded(bounds([rect], _OUTLINE_MM)) for rect in rects] if margin else [],
        }
        for sheet in seen
        if (rects := rects_on(sheet, fields))
    ]


def handwriting(seen: Sequence[Sheet], views: Mapping[str, View], fields: Sequence[FieldId]) -> list[CloseUp]:
    """The first of the fields that somebody wrote in."""
    boxes = (crop for field in fields for crop in crops(seen, [field], margin=0))
    return [crop for crop in boxes if photos.has_writing(views[crop["sheet"]], crop["frame"])][:1]


def overlays(ruling: Ruling, fouls: Sequence[Foul]) -> list[Overlay]:
    def overlay(style: str, legend: str, fields: Iterable[FieldId], text: str, group: int = 0) -> Overlay:
        colour = _STYLE_COLOURS.get(style, _COLOURS[group])
        return {
            "style": style,
            "fields": list(fields),
            "text": text,
            "group": group,
            "legend": legend,
            "colour": colour,
        }

    found = [
        overlay(o.style, ruling.say(o.legend), o.fields, ruling.say(o.text), o.group)
        for o in ruling.explanation.overlays
    ]
    for difference in ruling.verdict.differences:
        if difference.lines:
            legend = tr("Where a player's own count most likely went wrong")
            found.append(overlay("pointer", legend, difference.lines[0].fields, "±"))
    found += [overlay("unsure", tr("An unsure field: look at the sheet"), [f], "?") for f in ruling.match.unsure]
    found += [overlay("corrected", tr("A field that a person set"), [f], "=") for f in ruling.match.corrections]
    for number, foul in enumerate(fouls, 1):
        found.append(overlay("foul", tr("A foul, with its number"), foul["fields"], f"!{number}"))
    return [one for one in found if one["fields"]]


def legend(drawn: Iterable[Overlay], seen: Sequence[Sheet]) -> list[Key]:
    keys: dict[str, Key] = {}
    for overlay in drawn:
        if any(rects_on(sheet, overlay["fields"]) for sheet in seen):
            key: Key = {"sample": overlay["text"], "colour": overlay["colour"], "text": overlay["legend"]}
            keys.setdefault(overlay["legend"], key)
    return list(keys.values())
