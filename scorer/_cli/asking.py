"""Puts a ruling's questions to the person at the terminal, one at a time, and rules again after each answer."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from scorer._cli import console
from scorer._io.typed import name_key
from scorer._judge.waivers import lasting
from scorer._model.field import NOUGHTS, FieldId, Kind
from scorer._model.said import Said
from scorer._model.words import listed
from scorer._pipeline import Scored
from scorer._report import close_up, terminal
from scorer._report.model import Change, Question, WayOut
from scorer._report.presentation import present, value_words

_MOST_ROWS, _ROWS_FOR_WORDS = 20, 6  # of the terminal: for a close-up, and left free around it
_MOST_LISTED = 4  # likely values; a covered field can hold any
_BLANK, _STOP = "-", "q"


class _Reply(NamedTuple):
    fixes: Mapping[FieldId, str] = {}
    waiver: str = ""


def settle(scored: Scored, said: Said, rule: Callable[[Said], Scored]) -> tuple[Scored, str]:
    """The ruling once every question is answered or skipped, and the answers as flags. A skipped one stays open."""
    said = said.but(waivers=lasting(said.waivers, scored.ruling.match))
    flags, asked = list[str](), set[str]()
    with suppress(EOFError):
        while next_one := _next(scored, asked):
            if not asked:
                console.show_prose("\n".join(terminal.opening(present(scored.ruling), _paint)))
                console.show(f"Type each answer and press Enter. Enter alone skips a question, and {_STOP} skips all.")
            name, ask = next_one
            asked.add(name)
            if (reply := ask()).waiver:
                said = said.but(waivers=[*said.waivers, reply.waiver])
                flags.append(f"--waive {terminal.quoted(reply.waiver)}")
            elif reply.fixes:
                said = scored.answering(said, reply.fixes.items())
                flags.append(terminal.as_flags(reply.fixes))
            scored = rule(said)
    if asked:
        console.show("")
    return scored, " ".join(flags)


def _paint(text: str, style: str) -> str:
    return terminal.painter(console.wants_colour())(text, style)


def _next(scored: Scored, asked: set[str]) -> tuple[str, Callable[[], _Reply]] | None:
    """What the sheets say comes before what they leave out."""
    shown = present(scored.ruling)
    if questions := [question for question in shown["questions"] if question["field"] not in asked]:
        return questions[0]["field"], lambda: _ask_field(scored, questions[0], len(questions))
    if changes := [change for change in shown["changes"] if change["handle"] not in asked]:
        return changes[0]["handle"], lambda: _ask_change(changes[0])
    if offers := [offer for foul in shown["fouls"] for offer in foul["offers"] if offer["text"] not in asked]:
        return offers[0]["text"], lambda: _ask_offer(offers[0])
    return None


def _ask_field(scored: Scored, question: Question, left: int) -> _Reply:
    """A number is typed as it is written, and any other mark is chosen from a list."""
    field = scored.ruling.game.fields[question["field"]]
    console.show("\n" + _paint(question["label"], terminal.BOLD) + f" ({left} to go)" * (left > 1))
    _show_close_up(scored, field.id)
    if question["settles"]:
        console.show(question["settles"])
    words = {value: value_words(scored.ruling, field.id, value) for value in field.values}
    meanings = {text: value for value, text in words.items()} | {value or _BLANK: value for value in words}
    likely = [choice["words"] for choice in question["choices"]]
    hint = f"It may be {listed(likely, 'or')}. " * (len(likely) <= _MOST_LISTED)
    if field.kind == Kind.NUMBER:
        meanings |= dict.fromkeys(NOUGHTS, "0")
        hint += "Type the number, or blank if the box is empty"
    elif field.kind == Kind.DIGIT:
        hint += f"Type the number, {_BLANK} for a blank" + ", or # if it is filled in" * ("#" in words)
    else:
        meanings |= {str(number): value for number, value in enumerate(words, 1)}
        hint = "   ".join(f"{number}) {text}" for number, text in enumerate(words.values(), 1))
    fixes = {typed: _Reply({field.id: value}) for typed, value in meanings.items()}
    return _answer("What does the sheet say here?", hint, fixes)


def _ask_change(change: Change) -> _Reply:
    console.show_prose("\n" + _paint(change["message"], terminal.BOLD))
    replies = dict.fromkeys(("1", "y", "yes"), _Reply(waiver=change["handle"]))
    replies |= dict.fromkeys(("2", "n", "no"), _Reply(change["fixes"]))
    return _answer("Did both players agree to this?", "1) Yes, it was a correction   2) No, it is a foul", replies)


def _ask_offer(offer: WayOut) -> _Reply:
    console.show("")
    numbered = dict(zip(map(str, count(1)), offer["choices"]))
    fixes = {typed: _Reply(choice["fixes"]) for n, choice in numbered.items() for typed in (choice["words"], n)}
    return _answer(offer["text"], "   ".join(f"{n}) {choice['words']}" for n, choice in numbered.items()), fixes)


def _show_close_up(scored: Scored, field: FieldId) -> None:
    columns, lines = shutil.get_terminal_size()
    rows = min(_MOST_ROWS, max(lines - _ROWS_FOR_WORDS, _ROWS_FOR_WORDS))
    colour = console.wants_colour() and console.can_show("▀")
    for view in scored.views.values():
        for place in (place for place in view.places if place.id == field):
            console.show("\n".join(close_up.draw(view.shown, place.rect, rows, columns - 1, colour)))


def _answer(question: str, hint: str, fixes: Mapping[str, _Reply]) -> _Reply:
    """Nothing is taken for granted: an empty line gives no fix. Raises EOFError when the person stops."""
    known = {name_key(typed): fix for typed, fix in fixes.items()}
    console.show(hint)
    while typed := name_key(console.ask(question)):
        if typed in known:
            return known[typed]
        if typed == _STOP:
            raise EOFError
        console.show(f"That is none of the answers. {hint}")
    return _Reply()
