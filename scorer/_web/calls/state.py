"""A match as the page draws it. Every call about a match answers with this."""

from scorer._games import registry
from scorer._games.contract import Game
from scorer._judge.verdict import Ruling
from scorer._model.field import LETTERS, Kind
from scorer._model.match import DEFAULT_FOULS, coverage_of
from scorer._model.words import named, role_name, tr
from scorer._pipeline import Scored
from scorer._referee import offers
from scorer._referee.entry import Entry
from scorer._report.presentation import present, value_words
from scorer._web.calls import sheets
from scorer._web.calls.desk import Desk, Json, MatchId
from scorer._web.calls.steps import describe


def look(desk: Desk, match: MatchId, known: int | None = None) -> Json:
    """`known` is the revision that the page has. If it is still the latest, the answer holds nothing else."""
    if known == desk.book.revision(match):
        return {"revision": known, "unchanged": True}
    return state(desk, desk.entry(match))


def state(desk: Desk, entry: Entry) -> Json:
    inputs, said = entry.inputs, entry.inputs.said
    scored = desk.rule(inputs)
    ruling = scored and scored.ruling
    match, seats = (ruling.match, ruling.game.players) if ruling else (said, LETTERS)
    playing = ruling.game.playing(ruling.match.fields) if ruling else Game.players
    typed = {f"name-{player}": entry.names.get(player, "") for player in seats}
    typed |= {f"claim-{player}": str(match.claims.get(player, "")) for player in seats}
    own_offers = offers.carried(desk.scans(inputs, inputs.files))
    files = [(file, "") for file in inputs.files] + [(file, tr("Earlier in the game")) for file in inputs.since]
    results = desk.book.results([*entry.twins, entry.id]) if entry.twins else []
    return {
        "revision": entry.revision,
        "seats": seats,
        "players": [one for one in seats if one in (*playing, *entry.names, *match.claims)],
        "waiting": [{"id": upload.file.id, "name": upload.file.name} for upload in entry.uploads],
        "receipts": [receipt.model_dump() for receipt in entry.receipts],
        "undo": describe(entry.undo[-1], inputs, scored) if entry.undo else None,
        "redo": describe(inputs, entry.redo[-1], scored) if entry.redo else None,
        "ruling": scored and _ruling(scored),
        "overruled": entry.overruled(ruling.match) if ruling else "",
        "twin": next((result.counted_as for result in results if result.id == entry.id), ""),
        "typed": typed | {"offers": entry.held_offers or said.setups.get(offers.OFFERS.name, "")},
        "fouls": match.fouls or DEFAULT_FOULS,
        "final": bool(match.final),
        "takes_offers": not ruling or ruling.game.option is offers.OFFERS,
        "own_offers": own_offers,
        "offers_choice": _offers_choice(entry, own_offers),
        "unseated": entry.unseated,
        "papers": _papers(scored) if scored else [],
        "boards": [(board, named(sheets.tab_of(board), entry.names)) for board in registry.GRID_GAME.boards],
        "files": [{"id": file.id, "name": file.title, "role": role} for file, role in files],
        "has_photos": bool(scored and scored.sheets),
    }


def _offers_choice(entry: Entry, own: str | None) -> Json | None:
    if not entry.held_offers or not own:
        return None
    if entry.has_photos:
        text, label = tr("The offers that were typed differ from those on the sheets."), tr("The ones on the sheets")
    else:
        text = tr("The offers that were typed differ from those in the match file.")
        label = tr("The ones in the match file")
    return {"text": text, "own": own, "own_label": label, "typed": entry.held_offers}


def _ruling(scored: Scored) -> Json:
    ruling, shown = scored.ruling, present(scored.ruling, scored.views)
    return {
        **shown,
        **_fields(ruling),
        "sheets": sheets.tabs(ruling, scored.views, shown["overlays"]),
        "decided": ruling.verdict.winner is not None,
        "fouls_rank_last": ruling.game.fouls_rank_last,
        "is_unchecked": bool(ruling.verdict.unchecked),
        "checklist": sheets.checklist(ruling),
    }


def _fields(ruling: Ruling) -> Json:
    """For the dialog that corrects a field: its label, its value, and the place of its values among the menus.

    A whole number is typed, and has none.
    """
    coverage = coverage_of(ruling.match)
    shown = [field for field in ruling.game.fields.values() if field.values and coverage.shows(field)]
    examples = {(field.kind, field.values): field for field in shown if field.kind != Kind.NUMBER}
    places = {key: place for place, key in enumerate(examples)}
    return {
        "fields": {
            field.id: (
                ruling.say(field.label),
                ruling.match.fields.get(field.id, ""),
                None if field.kind == Kind.NUMBER else places[field.kind, field.values],
            )
            for field in shown
        },
        "menus": [
            [(value, value_words(ruling, field.id, value)) for value in field.values] for field in examples.values()
        ],
    }


def _papers(scored: Scored) -> list[Json]:
    """In the photos' order. Only one whose print does not say its role can be given another."""
    papers, movable = (scored.sheets.papers, scored.sheets.movable) if scored.sheets else ({}, {})
    photos = [paper.views[0].photo for paper in papers.values()]
    return [
        {
            "id": paper.id,
            "role": role,
            "title": scored.ruling.say(role_name(role)),
            "file": paper.views[0].source,
            "movable": role in movable,
            "grid": paper.fullest.is_grid
            and tr("Grid {n} of {file}", n=photos[: place + 1].count(photos[place]), file=paper.views[0].source),
        }
        for place, (role, paper) in enumerate(papers.items())
    ]
