"""Files on their way into one match. An upload waits in the book until it is read, and then leaves a receipt."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

from scorer._games import registry
from scorer._io import matchfile, options
from scorer._io.sources import Source
from scorer._model.errors import InputError, ScorerError, UsageError
from scorer._model.words import listed, named, role_name, tr, tr_later
from scorer._papers.papers import MOST_VIEWS
from scorer._pipeline import Scored, Tools
from scorer._recognise.views import Scan
from scorer._referee import offers
from scorer._referee.changes import ruling_on
from scorer._referee.entry import Entry, File, Inputs, Receipt, Upload
from scorer._referee.loose import Reason
from scorer._referee.packing import pack
from scorer._referee.referee import Referee

Wording = Callable[[Reason], str]  # the shell's

_MOST_RECEIPTS = 40
_MOST_PROBLEMS = 3  # of one file that are spelt out; a PDF can have fifty
_TITLES = {
    "taken": tr_later("Taken: {file}"),
    "retake": tr_later("Taken as a retake: {file}"),
    "partly": tr_later("Taken in part: {file}"),
    "duplicate": tr_later("Duplicate: {file}"),
    "refused": tr_later("Refused: {file}"),
    "misfit": tr_later("Refused: {file}"),
}


def _with_receipt(entry: Entry, file: File, outcome: Any, text: str) -> Entry:
    title = tr(_TITLES[outcome], file=file.name)
    receipt = Receipt(id=str(entry.revision), file=file.id, outcome=outcome, title=title, text=text)
    return entry.but(receipts=[*entry.receipts, receipt][-_MOST_RECEIPTS:])


def is_game_file(source: Source) -> bool:
    """Some editors and phones add .txt to its name."""
    return bool(re.search(r"\.toml(\.txt)?$", source.name, re.IGNORECASE))


def upload(referee: Referee, match: str, source: Source, is_earlier: bool, is_first: bool) -> tuple[Entry, File]:
    """`is_first` is false for the later ones of several files that were picked together."""
    file = File.of(source)

    def queued(entry: Entry) -> Entry:
        entry = entry.but(receipts=[]) if is_first and not entry.uploads else entry
        others = [*entry.inputs.files, *entry.inputs.since, *(one.file for one in entry.uploads)]
        try:
            if is_game_file(source):
                return _with_receipt(entry, file, "taken", _kept_game(referee, source))
            source.kind()
            if max(len(others), len(entry.inputs.papers)) >= MOST_VIEWS:
                cause = tr("a match takes at most {most} photos of sheets", most=MOST_VIEWS)
                raise InputError(source.name, cause, tr("Take some out, or start a new match"))
        except InputError as error:
            return _with_receipt(entry, file, "refused", Reason.of(error, source.name).text)
        name = _own_name(file, others, source.is_match_file())
        return entry.but(uploads=[*entry.uploads, Upload(file=file.but(name=name), is_earlier=is_earlier)])

    referee.entry(match)
    with referee.book.transaction(writing=True):
        entry = referee.change(match, queued)
        referee.book.put_content(file.id, source)
    return entry, file


def _kept_game(referee: Referee, source: Source) -> str:
    game = options.game(source)
    referee.book.add_game(game)
    return tr("Scorer now reads the cards of {game}. You can print them under Sheets.", game=game.title)


def _own_name(file: File, others: Sequence[File], is_match_file: bool) -> str:
    """An iPhone calls every photo image.jpg, so a later one of that name goes by its place in the match."""
    taken = {other.name for other in others if other.id != file.id}
    if is_match_file or file.name not in taken:
        return file.name
    known = (other.name for other in others if other.id == file.id)
    places = (tr("Photo {n}", n=n) for n in count(len(others) + 1))
    return next(name for name in chain(known, places) if name not in taken)


def cancel(referee: Referee, match: str, file_id: str) -> Entry:
    return referee.change(match, lambda entry: entry.but(uploads=[u for u in entry.uploads if u.file.id != file_id]))


def dismiss(referee: Referee, match: str, receipt: str) -> Entry:
    return referee.change(match, lambda entry: entry.but(receipts=[one for one in entry.receipts if one.id != receipt]))


def read_next(referee: Referee, match: str, tools: Tools, worded: Wording) -> Entry:
    """Reads the file that has waited longest."""
    before = referee.entry(match)
    if not before.uploads:
        return before
    waiting = before.uploads[0]
    source = referee.book.source(waiting.file) or Source(waiting.file.name, b"")
    file, scan, is_new = referee.read(waiting.file, source, before.inputs.said.setups, tools)
    packed = pack(scan) if is_new and scan.views else None

    def settled(entry: Entry) -> Entry:
        if waiting not in entry.uploads:  # it was cancelled meanwhile
            return entry
        entry = entry.but(
            uploads=[one for place, one in enumerate(entry.uploads) if place != entry.uploads.index(waiting)]
        )
        if not scan.views and not scan.match_file:
            return _with_receipt(entry, file, "refused", _refusal(scan.problems, file, worded))
        if entry.inputs.files != before.inputs.files and file in entry.inputs.files and packed:
            return _with_receipt(entry, file, "taken", tr("It was read again, with the newest learned sheet."))
        try:
            taken, outcome, text = _added(referee, entry, file, scan, waiting.is_earlier, worded)
        except ScorerError as error:
            taken, outcome = entry, "misfit" if entry.inputs.files and not waiting.is_earlier else "refused"
            text = worded(Reason.beside_its_file(error))
        return _with_receipt(taken, file, outcome, text)

    with referee.book.transaction(writing=True):
        if packed:
            referee.keep(file, scan, packed)
        entry = referee.change(match, settled)
        referee.keep_kits(tools)
    return entry


def _refusal(problems: Sequence[InputError], file: File, worded: Wording) -> str:
    reasons = [
        worded(Reason.of(one, file.name if one.source == file.name else None)) for one in problems[:_MOST_PROBLEMS]
    ]
    if more := [problem.source for problem in problems[_MOST_PROBLEMS:]]:
        reasons.append(tr("These cannot be used either: {files}.", files=listed(more)))
    return " ".join(reasons)


def _added(
    referee: Referee, entry: Entry, file: File, scan: Scan, is_earlier: bool, worded: Wording
) -> tuple[Entry, str, str]:
    """The entry, and the outcome and text of the receipt."""
    before, own = referee.tied(entry.inputs), [view.fingerprint.id for view in scan.views]
    after = before.but(taken_out=[view for view in before.taken_out if view not in own])
    if any(other.id == file.id for other in (*before.files, *before.since)):
        if after == before:
            return entry, "duplicate", tr("The match has this file already.")
    elif is_earlier:
        after = after.but(since=[*before.since, file])
        return referee.ruled(entry, after), "taken", tr("The ruling now checks what has changed since then.")
    elif scan.match_file and not matchfile.is_match(scan.match_file):
        after = before.saying(setups=before.said.setups | options.parse(edition=scan.match_file).setups)
        return referee.ruled(entry, after), "taken", tr("This match is played with that edition.")
    elif before.files and (scan.match_file or referee.scans(before, before.files)[0].match_file):
        raise UsageError(tr("A match file cannot be joined with photos, or with another match file."))
    else:
        after = after.but(files=[*before.files, file])
    if scan.match_file:
        record = matchfile.load_match(scan.match_file, {})
        after, game = after.saying(names=record.names | (before.said.names or {})), type(registry.game_of(record))
    elif entry.match:
        game = type(registry.game_of(entry.match))
    else:
        view = scan.views[0]
        game = registry.kind_of(view.fingerprint.game).of(getattr(view.label, "setup", None))
    after, typed, taken = _with_only(game.players, after), before.said.setups.get(offers.OFFERS.name), entry
    if game.option is not offers.OFFERS:
        after = offers.with_offers(after, None)
    elif (
        typed
        and offers.carried([scan]) not in (None, typed)
        and not offers.carried(referee.scans(before, before.files))
    ):
        taken, after = entry.but(held_offers=typed), offers.with_offers(after, None)
    outcome, text = _what_it_shows(referee.rule(before), ruling_on(referee, after), scan, file, worded)
    return entry if outcome in ("refused", "duplicate") else referee.ruled(taken, after), outcome, text


def _with_only(players: Sequence[str], inputs: Inputs) -> Inputs:
    """Names and totals can be typed before the game is known, and so for more players than it has."""
    names, claims = (
        own and {player: value for player, value in own.items() if player in players}
        for own in (inputs.said.names, inputs.said.claims)
    )
    return inputs.saying(names=names, claims=claims)


def _what_it_shows(before: Scored | None, after: Scored, scan: Scan, file: File, worded: Wording) -> tuple[str, str]:
    if not after.sheets:
        return "taken", tr("The match is open, and you can correct it.")
    old = before.sheets if before else None
    known = {problem.args for problem in before.problems} if before else set()
    refusal = _refusal([one for one in after.problems if one.args not in known], file, worded)
    pixels = {view.photo for own in old.moments.values() for one in own for view in one.views} if old else set()
    own = {view.fingerprint.id for view in scan.views}
    moments = after.sheets.moments
    shown = {role: moment for role in moments for moment in moments[role] if own.intersection(moment.ids)}
    papers = {view.id for paper in old.papers.values() for view in paper.views} if old else set()
    new = [role for role in shown if papers.isdisjoint(view.id for view in after.sheets.papers[role].views)]
    if not new and (not shown or pixels >= {view.photo for view in scan.views}):
        return ("refused", refusal) if refusal else ("duplicate", tr("It shows nothing that the match does not have."))
    changed = [role for role, moment in shown.items() if own.issuperset(moment.ids)]
    if new:
        outcome, text = "taken", tr("It shows {sheets}.", sheets=_listed(new))
    elif not changed:
        outcome, text = "retake", tr("It shows {sheets} again. The clearer view counts.", sheets=_listed(list(shown)))
    else:
        outcome, text = (
            "taken",
            tr("It shows {sheets} with other marks. The photos are compared.", sheets=_listed(changed)),
        )
    text = named(text, after.ruling.match.names)
    return ("partly", f"{text} {refusal}") if refusal else (outcome, text)


def _listed(roles: Sequence[str]) -> str:
    return listed(list(map(role_name, roles)))
