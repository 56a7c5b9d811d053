"""Learning a sheet, step by step, and the kits that the book keeps. What is half done stays in memory.

The learner is imported when it is first needed, or it would slow each start of the app.
"""

import hashlib
from itertools import islice
from typing import Any

from pydantic import BaseModel

from scorer._games import registry
from scorer._games.areas import areas_of, missing, pages_of
from scorer._games.contract import Game
from scorer._io import options
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._model.errors import InputError, UsageError
from scorer._model.field import PLAYER_PAGE
from scorer._model.page import Rect
from scorer._model.photo import Photo
from scorer._model.words import named, sheet_name, tr
from scorer._referee.referee import latest
from scorer._web.calls.desk import Desk, Download, Json, received

_MOST_DRAFTS = 8  # files in memory: blanks, and kits that wait for a look with their pictures


class OutlinedPage(BaseModel, defer_build=True):
    page: str
    blank: str  # the draft that holds the file
    index: int  # of the page in that file
    areas: dict[str, Rect]
    listed: dict[str, list[str]] = {}  # the fields of areas whose print has them in another order


def _hold(desk: Desk, source: Source) -> str:
    draft = hashlib.sha256(source.data or b"").hexdigest()
    desk.drafts = latest(desk.drafts, draft, source, _MOST_DRAFTS)
    return draft


def _held(desk: Desk, draft: str) -> Source:
    if source := desk.drafts.get(draft):
        desk.drafts = latest(desk.drafts, draft, source, _MOST_DRAFTS)  # a blank in use must outlast failed tries
        return source
    raise UsageError(tr("The referee no longer has that page. Start again."))


def _photo(desk: Desk, blank: str, index: int) -> Photo:
    page = next(islice(desk.tools.decode(_held(desk, blank)), max(index, 0), None), None)
    if isinstance(page, Photo):
        return page
    raise page or UsageError(tr("The referee no longer has that page. Start again."))


def _from_file(desk: Desk, name: str) -> Game | None:
    """Such a game has no further setup, so the page need not hold its text."""
    if registry.kind_of(name) is not registry.DESCRIBED:
        return None
    return {game.name: game for game in desk.book.games()}.get(name) or registry.find(name)()


def _game(desk: Desk, name: str, setup: Any) -> Game:
    if game := _from_file(desk, name):
        return game
    rules = registry.find(name)
    if rules.option and rules.option.form and not setup:
        raise UsageError(tr("Check the values that the sheet prints first."))
    try:
        return rules(rules.option.parse(setup) if rules.option and setup else None)
    except ValueError:
        raise UsageError(tr("The referee no longer has that page. Start again.")) from None


def plan(desk: Desk, game: str, offers: str = "", name: str = "", data: bytes | None = None) -> Json:
    """The pages, values and areas to ask for. `data` is an edition file. Later calls get `setup` back."""
    if rules := _from_file(desk, game):
        return _plan(rules) | {"setup": None}
    return _plan(options.game(game, offers.strip() or None, None if data is None else received(name, data)))


def values(desk: Desk, game: str, setup: Any, entered: dict[str, str]) -> Json:
    """The plan again, with the values that a person has confirmed or changed."""
    rules = _game(desk, game, setup)
    if not (rules.option and rules.option.form):
        return _plan(rules)
    try:
        confirmed = rules.option.form.read(rules.setup, entered)
    except ValueError as error:
        raise UsageError(str(error)) from None
    return _plan(type(rules)(confirmed))


def _plan(rules: Game) -> Json:
    form = rules.option.form.show(rules.setup) if rules.option and rules.option.form else []
    pages = [
        {
            "page": page,
            "title": tr("a player's sheet") if page == PLAYER_PAGE else named(sheet_name(page), {}),
            "form": [group for group in form if group["page"] == page],
            "areas": _areas(rules, page),
        }
        for page in pages_of(rules)
    ]
    return {"pages": pages, "setup": rules.option.dump(rules.setup) if rules.option and rules.setup else None}


def _areas(rules: Game, page: str) -> list[Json]:
    needed = missing(areas := areas_of(rules, page), ())
    return [
        {"id": area.id, "name": named(area.name, {}), "boxes": len(area.fields), "optional": area not in needed}
        for area in areas
    ]


def blank(desk: Desk, name: str, data: bytes = b"") -> Json:
    source = received(name, data)
    problems = [page if isinstance(page, InputError) else None for page in desk.tools.decode(source)]
    if problems[0] and all(problems):
        raise problems[0]
    return {"blank": _hold(desk, source), "pages": len(problems)}


def preview(desk: Desk, blank: str, index: int) -> Download:
    from scorer._learn import kit as learner

    return Download("blank.jpg", "image/jpeg", learner.preview(_photo(desk, blank, index)))


def propose(desk: Desk, game: str, setup: Any, outline: OutlinedPage) -> Json:
    """The areas that the print names, every group of boxes, and for each area the groups that a tap may mean."""
    from scorer._learn import proposal
    from scorer._learn.tracing import bounds

    rules, page = _game(desk, game, setup), proposal.Blank(_photo(desk, outline.blank, outline.index))
    proposed = proposal.propose(rules, outline.page, page)
    _, _, areas, listed = proposed.outline
    return {
        "areas": areas,
        "listed": listed,
        "groups": [page.fractions(bounds(boxes)) for boxes in proposed.unnamed],
        "choices": proposal.choices(page, areas_of(rules, outline.page)),
    }


def learn(desk: Desk, game: str, setup: Any, outlines: list[OutlinedPage]) -> Json:
    """The drafts of the kit and of the picture to check it by, or else the area to outline again."""
    from scorer._learn import kit as learner

    given = [learner.Outline(_photo(desk, one.blank, one.index), one.page, one.areas, one.listed) for one in outlines]
    try:
        learned = learner.learn(_game(desk, game, setup), given, desk.tools.classify)
    except learner.AreaError as error:
        return {"wrong": {"page": error.page, "area": error.area, "text": error.fault}}
    return {"kit": _hold(desk, Source("kit", learned.kit)), "check": _hold(desk, Source("check", learned.picture))}


def check(desk: Desk, draft: str) -> Download:
    return Download("check.png", "image/png", _held(desk, draft).data or b"")


def keep_kit(desk: Desk, name: str, draft: str | None = None, data: bytes = b"") -> Json:
    """One that was just learned, or an uploaded file."""
    source = received(name, _held(desk, draft).data or b"" if draft else data)
    load_kit(source)
    return {"kit": desk.book.add_kit(source)}


def kit_file(desk: Desk, kit: str) -> Download:
    if not (source := desk.book.kits().get(kit)):
        raise UsageError(tr("That sheet has been deleted."))
    return Download(
        source.name.removesuffix(".kit").replace("/", "_") + ".kit", "application/octet-stream", source.data or b""
    )


def rename_kit(desk: Desk, kit: str, name: str) -> Json:
    if not name.strip():
        raise UsageError(tr("Give the sheet a name."))
    desk.book.rename_kit(kit, received(name.strip(), b"").name)
    return {}


def delete_kit(desk: Desk, kit: str) -> Json:
    desk.book.delete_kit(kit)
    return {}
