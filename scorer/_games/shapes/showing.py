"""The count of the two rounds laid out for people, and the ways to get it wrong."""

from collections.abc import Sequence

from scorer._games import written
from scorer._games.explanation import Explanation, Overlay, Slip, Spot, Table, Term
from scorer._games.pair import OTHER, PLAYERS
from scorer._games.shapes.rounds import OTHER_ONE, PLURALS, SHAPES, Round, numbers, rounds_of, worth
from scorer._model.field import Reading
from scorer._model.words import tr, tr_n, who


def explain(reading: Reading) -> Explanation:
    values = {player: numbers(reading, player) for player in PLAYERS}
    terms: dict[str, list[Term]] = {player: [] for player in PLAYERS}
    slips: dict[str, list[Slip]] = {player: [] for player in PLAYERS}
    overlays, choices = [], []
    for played in rounds_of(reading):
        label, boxes = tr("Round {number}", number=played.number), written.SUMS[played.number - 1]
        for player, pile in played.received.items():
            cards, other, own = played.piles[pile], played.piles[OTHER_ONE[pile]], values[player]
            points = worth(cards, own)
            terms[player].append(Term(label, points, _working(cards, own), dict(zip(SHAPES, cards)), boxes=boxes))
            slips[player] += [slip._replace(part=boxes) for slip in _slips(played, pile, own, values[OTHER[player]])]
            legend, group = tr("A pile, who got it, and its worth to them"), PLAYERS.index(player) + 1
            overlays.append(Overlay("area", legend, played.ids(pile), f"{who(player)}: {points}", group))
            if player != played.divider:
                took = tr("pile {pile}, worth {points}", pile=pile, points=points)
                choices.append([str(played.number), who(player), took, f"{_working(other, own)} = {worth(other, own)}"])
    header = [tr("Round"), tr("Chooser"), tr("Took"), tr("The other pile, to the chooser")]
    return Explanation(terms, overlays, slips, tables=[Table(tr("The choices"), header, choices)] if choices else [])


def _working(cards: Sequence[int], values: Sequence[int]) -> str:
    circles, triangles, squares = cards
    amounts = (
        tr_n("{n} circle", "{n} circles", circles),
        tr_n("{n} triangle", "{n} triangles", triangles),
        tr_n("{n} square", "{n} squares", squares),
    )
    parts = [f"{amount} × {value}" for amount, count, value in zip(amounts, cards, values) if count]
    return " + ".join(parts) or tr("no cards")


def _slips(played: Round, pile: int, own: Sequence[int], opponents: Sequence[int]) -> list[Slip]:
    def whole(which: int) -> list[Spot]:
        return [Spot(tr("pile {pile} of round {number}", pile=which, number=played.number), played.ids(which))]

    cards, other = played.piles[pile], OTHER_ONE[pile]
    points = worth(cards, own)
    slips = [
        Slip(worth(played.piles[other], own) - points, tr("The other pile was counted."), whole(other)),
        Slip(worth(cards, opponents) - points, tr("A pile was counted at the other player's points."), whole(pile)),
        Slip(-points, tr("A round was left out."), whole(pile)),
    ]
    for shape, count, value in zip(SHAPES, cards, own):
        if count:
            words = tr("the {shapes} of round {number}", shapes=tr(PLURALS[shape]), number=played.number)
            spots = [Spot(words, played.ids(pile, shapes=[shape]))]
            slips.append(Slip(-value, tr("A card was missed."), spots))
            slips.append(Slip(value, tr("A card was counted twice."), spots))
    return slips
