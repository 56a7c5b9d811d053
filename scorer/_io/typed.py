"""Tidies what people type: ids, values, names and claims. Each function raises UsageError with the remedy."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from scorer._games.contract import ANY_TOTAL, Game
from scorer._model.errors import UsageError
from scorer._model.field import LETTERS, WHOLE_NUMBERS, Coverage, Field, FieldId, Kind
from scorer._model.words import printable, tr, tr_later, translated

MOST_NAME_LENGTH = 40
_MOST_QUOTED = 60  # characters of a wrong value that an error repeats
_FEW_CHOICES = 4  # up to this many are all listed in an error; of more, the closest three
# What comes along with a pasted name. The two joiners stay, because they shape Persian letters and emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_APOSTROPHES, _DASHES = "`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u2032", "\u2010\u2011\u2012\u2013\u2014\u2212"
_PUNCTUATION = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_DASHES, "-"))


def excerpt(text: str) -> str:
    return repr(text[:_MOST_QUOTED])


def choose(
    typed: Iterable[str], known: Collection[str], what: str, aliases: Mapping[str, str] | None = None
) -> tuple[str, ...]:
    """Each as it is spelt in `known`, whatever its letter case."""
    spelling = {name.lower(): name for name in known}
    accepted = {alias.lower(): name for alias, name in (aliases or {}).items()} | spelling
    chosen = []
    for text in typed:
        if text.strip().lower() not in accepted:
            many = len(known) > _FEW_CHOICES
            close = get_close_matches(text[:_MOST_QUOTED].lower(), spelling, 3, 0) if many else list(spelling)
            choices = tr(" or ").join(spelling[name] for name in close)
            hint = tr("Did you mean {choices}?", choices=choices) if close else tr("This game has none.")
            raise UsageError(
                tr("There is no {what} {text}. {hint}", what=translated(what), text=excerpt(text), hint=hint)
            )
        chosen.append(accepted[text.strip().lower()])
    return tuple(chosen)


def field_ids(typed: Iterable[str], game: Game) -> tuple[FieldId, ...]:
    """An edge may be named from either side."""
    edges = (field.id.rpartition(".") for field in game.fields.values() if field.kind == Kind.EDGE)
    aliases = {f"{start}.{'-'.join(reversed(sides.split('-')))}": f"{start}.{sides}" for start, _, sides in edges}
    return choose(typed, game.fields, tr_later("field"), aliases)


def values_taken(field: Field) -> str:
    """What may be typed for a field, in words."""
    if field.kind == Kind.INITIALS:
        return tr("one to three letters")
    if field.kind == Kind.TEXT:
        return tr("no value: it is shown as a picture")
    if field.kind == Kind.NUMBER:
        values = tr("a whole number from {least} to {most}", least=WHOLE_NUMBERS[0], most=WHOLE_NUMBERS[-1])
    else:
        values = ", ".join(value for value in field.values if value and "+" not in value)
        if any("+" in value for value in field.values):
            values += ", " + tr("two numbers such as 5+6")
    return tr("{values}, or nothing for a blank", values=values)


def tidy_values(pairs: Iterable[tuple[str, str]], game: Game) -> dict[FieldId, str]:
    typed = list(pairs)
    values: dict[FieldId, str] = {}
    for field, (_, text) in zip(field_ids([name for name, _ in typed], game), typed):
        try:
            value = game.fields[field].tidy(text)
        except ValueError:
            blanks = {"field": field, "text": excerpt(text), "values": values_taken(game.fields[field])}
            raise UsageError(tr("{field} cannot be {text}. It takes {values}.", **blanks)) from None
        if values.setdefault(field, value) != value:
            blanks = {"field": field, "one": repr(values[field]), "other": repr(value)}
            raise UsageError(tr("{field} is given twice, as {one} and as {other}. Keep one.", **blanks))
    return values


def tidy_fixes(fixes: Iterable[tuple[str, str]], game: Game, coverage: Coverage) -> dict[FieldId, str]:
    tidied = tidy_values(fixes, game)
    if unseen := [field for field in tidied if not coverage.shows(game.fields[field])]:
        raise UsageError(
            tr("{field} is on a sheet or a board that was not seen. Add a photo of it first.", field=unseen[0])
        )
    return tidied


def tidy_name(name: str) -> str:
    return printable(unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", name).split())))


def name_key(name: str) -> str:
    """Equal for two ways of typing one name."""
    plain = unicodedata.normalize("NFKC", tidy_name(name).translate(_PUNCTUATION))
    return "".join(character for character in plain if unicodedata.category(character) != "Cf").casefold()


def without_accents(name: str) -> str:
    """Equal for names that may be one person's, or two people's. Unicode calls ø "o with stroke"."""
    letters = (c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c))
    return "/".join(unicodedata.name(letter, letter).partition(" WITH ")[0] for letter in letters)


def tidy_names(names: Mapping[str, str], players: Collection[str] = LETTERS) -> dict[str, str]:
    names = {player: name for player, name in names.items() if name.strip() or player in players}
    tidied = {
        player: tidy_name(name) for player, name in zip(choose(names, players, tr_later("player")), names.values())
    }
    if any(len(name) > MOST_NAME_LENGTH for name in tidied.values()):
        raise UsageError(tr("A name can have at most {most} characters. Shorten it.", most=MOST_NAME_LENGTH))
    if len({name_key(tidied[player] or player) for player in tidied}) < len(tidied):
        raise UsageError(tr("The players have the same name. Give two that differ."))
    return {str(player): name for player, name in tidied.items() if name}


def checked_claims(claims: Iterable[tuple[str, object]], possible: range = ANY_TOTAL) -> dict[str, int]:
    checked: dict[str, int] = {}
    for player, total in claims:
        if type(total) is not int or total not in possible:
            ends = {"least": possible[0], "most": possible[-1]}
            raise UsageError(tr("A claimed total is a whole number from {least} to {most}.", **ends))
        if checked.setdefault(str(player), total) != total:
            raise UsageError(
                tr(
                    "{player} claims twice, {one} and {other}. Keep one.",
                    player=player,
                    one=checked[player],
                    other=total,
                )
            )
    return checked


def tidy_claims(claims: Iterable[tuple[str, int]], names: Mapping[str, str], game: Game) -> dict[str, int]:
    """A name works in place of a letter."""
    letters = {name_key(name): player for player, name in names.items() if name.upper() not in game.players}
    named = ((choose([letters.get(name_key(who), who)], game.players, "player")[0], n) for who, n in claims)
    return checked_claims(named, game.claims)
