"""A match as the page draws it. Every call about a match answers with this."""

from scorer._book.entry import Entry
from scorer._games import registry
from scorer._games.pair import PLAYERS
from scorer._judge.verdict import Ruling
from scorer._locate.located import GridLabel
from scorer._model.match import DEFAULT_FOULS, coverage_of
from scorer._model.words import named, tr
from scorer._pipeline import Scored
from scorer._report.presentation import present, value_words
from scorer._web.referee import offers, receipts, sheets
from scorer._web.referee.desk import Desk, Json, MatchId
from scorer._web.referee.steps import describe


def look(desk: Desk, match: MatchId, known: int | None = None) -> Json:
    """`known` is the revision that the page has. If it is still the latest, the answer holds nothing else."""
    if known == desk.book.revision(match):
        return {"revision": known, "unchanged": True}
    return state(desk, desk.entry(match))


def names_of(entry: Entry) -> dict[str, str]:
    return entry.match.names if entry.match else entry.inputs.said.names or {}


def state(desk: Desk, entry: Entry) -> Json:
    inputs, said = entry.inputs, entry.inputs.said
    scored = desk.rule(inputs)
    ruling = scored and scored.ruling
    match = ruling.match if ruling else said
    has_photos = bool(scored and scored.views)
    takes_offers = not ruling or ruling.game.option is offers.OFFERS
    own_offers = offers.carried(desk, inputs) if said.offers else match.offers
    typed = {f"name-{player}": names_of(entry).get(player, "") for player in PLAYERS}
    typed |= {f"claim-{player}": str(match.claims.get(player, "")) for player in PLAYERS}
    files = [(file, "") for file in inputs.files] + [(file, tr("Earlier in the game")) for file in inputs.since]
    return {
        "revision": entry.revision,
        "waiting": [{"id": file.id, "name": file.name} for file in (*entry.waiting.files, *entry.waiting.since)],
        "receipts": receipts.of(entry),
        "undo": describe(entry.undo[-1], inputs, ruling) if entry.undo else None,
        "redo": describe(inputs, entry.redo[-1], ruling) if entry.redo else None,
        "ruling": scored and _ruling(scored),
        "overruled": entry.overruled(ruling.match) if ruling else "",
        "typed": typed | {"offers": entry.waiting.said.offers or said.offers or ""},
        "fouls": match.fouls or DEFAULT_FOULS,
        "final": bool(match.final),
        "swap": said.swap,
        "can_swap": bool(scored and _can_swap(scored)),
        "takes_offers": takes_offers,
        "own_offers": own_offers,
        "offers_choice": offers.choice(entry, own_offers, has_photos),
        "grids": _grids(scored) if scored else [],
        "boards": [(board, named(sheets.tab_of(board), names_of(entry))) for board in registry.GRID_GAME.boards],
        "files": [{"id": file.id, "name": file.title, "role": role} for file, role in files],
        "has_photos": has_photos,
        "has_earlier": bool(inputs.since),
    }


def _ruling(scored: Scored) -> Json:
    ruling = scored.ruling
    return {
        **present(ruling, scored.views),
        **_fields(ruling),
        "sheets": sheets.tabs(ruling, scored.views),
        "decided": ruling.verdict.winner is not None,
        "is_unchecked": bool(ruling.verdict.unchecked),
        "checklist": sheets.checklist(ruling),
    }


def _fields(ruling: Ruling) -> Json:
    """For the dialog that corrects a field: its label, its value, and the place of its values among the menus."""
    coverage = coverage_of(ruling.match)
    shown = [field for field in ruling.game.fields.values() if field.values and coverage.shows(field)]
    examples = {(field.kind, field.values): field for field in shown}
    places = {key: place for place, key in enumerate(examples)}
    return {
        "fields": {
            field.id: (ruling.say(field.label), ruling.match.fields.get(field.id, ""), places[field.kind, field.values])
            for field in shown
        },
        "menus": [
            [(value, value_words(ruling, field.id, value)) for value in field.values] for field in examples.values()
        ],
    }


def _can_swap(scored: Scored) -> bool:
    """Sheets that are printed for A and for B say themselves whose they are."""
    pages = [view.label[1] for name, view in scored.views.items() if name in PLAYERS]
    return len(set(pages)) == 1


def _grids(scored: Scored) -> list[Json]:
    grids = {board: view for board, view in scored.views.items() if isinstance(view.label, GridLabel)}
    photos = [view.photo for view in grids.values()]
    return [
        {"board": board, "label": tr("Grid {n} of {file}", n=photos[: i + 1].count(view.photo), file=view.source)}
        for i, (board, view) in enumerate(grids.items())
    ]
