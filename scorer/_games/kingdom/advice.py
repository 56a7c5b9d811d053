"""What players ask during a game: who would control what, how strong each is, and what each can pay for."""

from collections.abc import Iterator

from scorer._games.explanation import Line, Topic
from scorer._games.kingdom import naming
from scorer._games.kingdom.estate import Estate
from scorer._games.kingdom.holdings import Building
from scorer._games.kingdom.land import map_ids
from scorer._games.kingdom.position import Position
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.field import Coverage
from scorer._model.words import listed, tr, tr_n, who


def advice(position: Position, coverage: Coverage) -> list[Topic]:
    topics = [
        Topic(tr("What {player} has", player=who(player)), list(_means(position.estates[player])))
        for player in PLAYERS
        if player in coverage.sheets
    ]
    if len(topics) == len(PLAYERS) and "map" in coverage.sheets and (lines := list(_prospects(position))):
        topics.insert(0, Topic(tr("Who would control each open section, if it were completed now"), lines))
    return topics


def _prospects(position: Position) -> Iterator[Line]:
    strengths = {player: estate.strength for player, estate in position.estates.items()}
    for section in filter(position.open_in, position.sections):
        region = position.region(section)
        player, sums = region.control(strengths), region.sums(strengths)
        if not any(region.owned.values()):
            outcome = tr("nobody, since neither owns a space in it.")
        elif player is None:
            outcome = tr("nobody, since spaces and strength give each {sum}.", sum=sums[Player.A])
        elif not region.owned[OTHER[player]]:
            outcome = tr("{player}, who alone owns spaces in it.", player=who(player))
        else:
            blanks = {"player": who(player), "own": sums[player], "other": sums[OTHER[player]]}
            outcome = tr("{player}, with {own} in spaces and strength against {other}.", **blanks)
        name = tr_n(
            "The section at {space}, with {n} open space",
            "The section at {space}, with {n} open spaces",
            len(position.open_in(section)),
            space=naming.spaces(region.spaces[:1]),
        )
        yield Line(f"{name}: {outcome}", map_ids(region.spaces))


def _means(estate: Estate) -> Iterator[Line]:
    yield Line(tr("Strength: {strength}.", strength=estate.strength))
    yield Line(tr("Not yet spent: {stock}.", stock=naming.amounts(estate.stock)))
    things = {
        "horse": tr("a horse"),
        "fortress": tr("a fortress"),
        "village": tr("a village"),
        "control": tr("a control star"),
    }
    affordable = [words for kind, words in things.items() if estate.ways_to_gain(kind)]
    affordable += [city.title for city in estate.ways_to_gain("city") if isinstance(city, Building)]
    if affordable:
        yield Line(tr("Can pay for: {things}.", things=listed(affordable, "or")))
    else:
        yield Line(tr("Can pay for nothing."))
