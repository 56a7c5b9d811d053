"""Matches in brief, and what they add up to: the standings, and best-of-three series."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from scorer._games import registry
from scorer._games.findings import Common
from scorer._io.typed import name_key, without_accents
from scorer._model.said import Stored
from scorer._model.words import listed, tr
from scorer._referee.entry import Entry

_WINS_NEEDED = 2  # in a best of three
_AS_IN_THE_ENTRY = ("id", "started", "evening", "called", "name", "names", "left_out", "twins")


class Result(Stored):
    """What a list of matches shows of each. It has no game and no status while there is nothing to rule on."""

    id: str
    started: datetime
    evening: str = ""
    called: str = ""
    name: str = ""
    game: str | None = None
    own_title: str = ""  # of a game from a file
    lowest_wins: bool = False
    names: dict[str, str] = {}
    totals: dict[str, int] = {}  # those that decided it
    winner: str | None = None
    ranking: dict[str, int] = {}  # results in older books lack it, and have two players
    status: str | None = None
    is_partial: bool = False  # a sheet, a board or a whole game is missing
    left_out: list[tuple[str, str]] = []
    twins: list[str] = []
    counted_as: str = ""  # the name of a twin that counts; see `with_twins`

    @classmethod
    def of(cls, entry: Entry) -> Self:
        result = cls(**{key: getattr(entry, key) for key in _AS_IN_THE_ENTRY})
        if entry.match is None:
            return result
        verdict = entry.match.verdict
        outcome = {"totals": verdict.deciding or verdict.totals, "winner": verdict.winner, "status": verdict.status}
        is_partial = verdict.partial or any(finding.code == Common.MISSING_SHEET for finding in verdict.findings)
        if entry.match.description:
            game = registry.described(entry.match.description)
            result = result.but(own_title=game.title, lowest_wins=game.lowest_wins)
        return result.but(game=entry.match.game, is_partial=is_partial, ranking=verdict.ranking, **outcome)

    @property
    def title(self) -> str:
        return self.own_title or (registry.kind_of(self.game).title if self.game else "")

    @property
    def players(self) -> list[str]:
        """Those in the match. A game in code always has the same."""
        return list(self.totals if self.own_title else registry.kind_of(str(self.game)).players)

    def is_first(self, player: str) -> bool:
        """Alone, or in a tie."""
        return self.winner in (player, "tie") and self.ranking.get(player, 1) == 1

    @property
    def counts(self) -> bool:
        return self.game is not None and not self.why_waiting

    @property
    def needs_a_look(self) -> bool:
        return self.status == "check" or bool(self.counted_as)

    @property
    def why_waiting(self) -> str:
        """Why a match that has a ruling does not count."""
        if self.status == "check":
            return tr("It needs a look.")
        if self.is_partial:
            return tr("Part of the match is missing.")
        if self.winner is None:
            return tr("It has no winner yet.")
        if self.counted_as:
            return tr("It may show the same sheets as match {name}, which counts.", name=self.counted_as)
        return "" if self.names else tr("Its players have no names.")


def with_twins(results: Sequence[Result]) -> list[Result]:
    """Each with the twin among these that counts, so that no paper counts twice. The oldest come first."""
    settled = {result.id: result for result in results}
    for result in results:
        if twin := next((settled[one] for one in result.twins if one in settled and settled[one].counts), None):
            name = twin.name if twin.evening == result.evening else f"{twin.name} ({twin.evening})"
            settled[result.id] = result.but(counted_as=name)
    return list(settled.values())


def waiting(results: Iterable[Result]) -> list[tuple[Result, str]]:
    return [(result, why) for result in results if result.game and (why := result.why_waiting)]


class Row(NamedTuple):
    """One player's line of the standings."""

    name: str
    played: int = 0
    won: int = 0
    tied: int = 0
    lost: int = 0
    points: int = 0


class Series(NamedTuple):
    """Matches of one game between two players, until one has won two. A tie is played again."""

    game: str
    wins: dict[str, int]  # by name
    ties: int = 0

    @property
    def is_rematch(self) -> bool:
        """A pair who met once are in no series yet, to a reader."""
        return sum(self.wins.values()) + self.ties > 1

    @property
    def winner(self) -> str | None:
        return next((name for name, wins in self.wins.items() if wins >= _WINS_NEEDED), None)


def _counted(results: Iterable[Result]) -> Iterable[Result]:
    """Those that count, with each name as it was first spelt."""
    spelling: dict[str, str] = {}
    for result in results:
        if result.counts:
            names = {player: spelling.setdefault(name_key(name), name) for player, name in result.names.items()}
            yield result.but(names={player: name for player, name in names.items() if player in result.totals})


def standings(results: Iterable[Result]) -> list[Row]:
    """By wins, then ties, then points, or fewer where the lowest total wins. A player without a name has no line."""
    rows, merits = dict[str, Row](), Counter[str]()
    for result in _counted(results):
        for player, name in result.names.items():
            row = rows.get(name, Row(name))
            rows[name] = row._replace(
                played=row.played + 1,
                won=row.won + (result.winner == player),
                tied=row.tied + (result.winner == "tie" and result.is_first(player)),
                lost=row.lost + (not result.is_first(player)),
                points=row.points + result.totals[player],
            )
            merits[name] += -result.totals[player] if result.lowest_wins else result.totals[player]
    return sorted(rows.values(), key=lambda row: (-row.won, -row.tied, -merits[row.name], name_key(row.name)))


def by_game(results: Iterable[Result]) -> dict[str, list[Row]]:
    """Points of different games cannot be compared, so only these tables break ties fairly."""
    counted = list(_counted(results))
    return {
        str(game): standings(r for r in counted if r.game == game) for game in dict.fromkeys(r.game for r in counted)
    }


def titles(results: Iterable[Result]) -> dict[str, str]:
    """By the games' names."""
    return {result.game: result.title for result in results if result.game}


def lookalikes(results: Iterable[Result], among: Iterable[Result] | None = None) -> list[str]:
    """Warnings of names that differ only by an accent. With `among`, only of those that these matches have."""
    spellings: dict[str, dict[str, str]] = {}
    for name in dict.fromkeys(name for result in results for name in result.names.values()):
        spellings.setdefault(without_accents(name), {}).setdefault(name_key(name), name)
    wanted = spellings if among is None else {without_accents(n) for result in among for n in result.names.values()}
    return [
        tr("{names} differ only by an accent, and count as different players.", names=listed(list(names.values())))
        for plain, names in spellings.items()
        if len(names) > 1 and plain in wanted
    ]


def series(results: Iterable[Result]) -> list[Series]:
    """In the order that they began. The match after a decided series begins the next."""
    found: list[Series] = []
    running: dict[tuple[str, frozenset[str]], int] = {}  # places in `found`
    for result in _counted(results):
        if len(result.names) != 2 or len(result.totals) != 2:
            continue
        game, names = str(result.game), [name for _, name in sorted(result.names.items())]
        pairing = game, frozenset(names)
        if pairing not in running or found[running[pairing]].winner:
            running[pairing] = len(found)
            found.append(Series(game, dict.fromkeys(names, 0)))
        current = found[running[pairing]]
        if result.winner == "tie":
            found[running[pairing]] = current._replace(ties=current.ties + 1)
        else:
            current.wins[result.names[str(result.winner)]] += 1
    return found
