"""The two rounds as the record shows them, and the fouls in each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer._games.findings import Choice, Common, Issue, Prompt
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._games.shapes.rules import Code
from scorer._model.field import FieldId, Reading
from scorer._model.words import tr, tr_later, who

SHAPES = (tr_later("circle"), tr_later("triangle"), tr_later("square"))
PLURALS = dict(zip(SHAPES, (tr_later("circles"), tr_later("triangles"), tr_later("squares"))))
CARDS_A_SHAPE = 4
ROUNDS = PILES = (1, 2)
OTHER_ONE = {1: 2, 2: 1}  # of two rounds or two piles


class Round(NamedTuple):
    number: int
    piles: dict[int, list[int]]
    marked: list[Player]  # as the divider
    divider: Player | None
    taken: list[int]

    @property
    def played(self) -> bool:
        return any(self.piles[1] + self.piles[2])

    @property
    def received(self) -> dict[Player, int]:
        """Each player's pile, the chooser's first. It is empty when the round cannot be scored."""
        if not self.played or self.divider is None or len(self.taken) != 1:
            return {}
        return {OTHER[self.divider]: self.taken[0], self.divider: OTHER_ONE[self.taken[0]]}

    def ids(self, *piles: int, shapes: Sequence[str] = SHAPES) -> tuple[FieldId, ...]:
        return tuple(f"r{self.number}.pile{pile}.{shape}" for pile in piles for shape in shapes)

    def void(self, reading: Reading) -> tuple[tuple[FieldId, str], ...]:
        """A round without counts scores nothing."""
        return tuple((field, reading[field]) for field in self.ids(*PILES) if field in reading)

    @property
    def divider_boxes(self) -> tuple[FieldId, ...]:
        return tuple(f"r{self.number}.divider.{player}" for player in PLAYERS)

    @property
    def taken_boxes(self) -> tuple[FieldId, ...]:
        return tuple(f"r{self.number}.took.pile{pile}" for pile in PILES)


def numbers(reading: Reading, prefix: str) -> list[int]:
    return [int(reading.get(f"{prefix}.{shape}", 0)) for shape in SHAPES]


def rounds_of(reading: Reading) -> list[Round]:
    marked = {n: [p for p in PLAYERS if reading.get(f"r{n}.divider.{p}") == "x"] for n in ROUNDS}
    rounds = []
    for n in ROUNDS:
        dividers = marked[n] or [OTHER[player] for player in marked[OTHER_ONE[n]]]
        piles = {pile: numbers(reading, f"r{n}.pile{pile}") for pile in PILES}
        taken = [pile for pile in PILES if reading.get(f"r{n}.took.pile{pile}") == "x"]
        rounds.append(Round(n, piles, marked[n], dividers[0] if len(dividers) == 1 else None, taken))
    return rounds


def worth(cards: Sequence[int], values: Sequence[int]) -> int:
    return sum(count * value for count, value in zip(cards, values))


def check(played: Round, reading: Reading, values: dict[Player, list[int]]) -> Iterator[Issue]:
    number, place = played.number, f"r{played.number}"
    if not played.played:
        text = tr("Round {number} is still to come: the counts of both piles are missing.", number=number)
        yield Issue(Common.UNFINISHED, None, place, played.ids(*PILES), text, slips=1 + bool(played.taken))
        return
    for shape, one, two in zip(SHAPES, played.piles[1], played.piles[2]):
        if one + two != CARDS_A_SHAPE:
            blanks = {"number": number, "shapes": tr(PLURALS[shape]), "one": one, "two": two, "both": one + two}
            text = tr("Round {number}: the {shapes} are {one} and {two}, which is {both}, not 4.", **blanks)
            fields = played.ids(*PILES, shapes=[shape])
            yield Issue(Code.BAD_SPLIT, played.divider, f"{place} {shape}", fields, text, played.void(reading))
    for pile in (pile for pile, cards in played.piles.items() if not any(cards)):
        text = tr("Round {number}: pile {pile} has no card.", number=number, pile=pile)
        yield Issue(Code.EMPTY_PILE, played.divider, place, played.ids(pile), text, played.void(reading))
    if not played.received:
        yield _no_choice(played, reading)
        return
    chooser, pile = next(iter(played.received.items()))
    took, left = (worth(played.piles[p], values[chooser]) for p in (pile, OTHER_ONE[pile]))
    if took < left:
        text = tr(
            "Round {number}: {player} took a pile worth {took} to them and left one worth {left}, which is allowed.",
            number=number,
            player=who(chooser),
            took=took,
            left=left,
        )
        yield Issue(Code.WORSE_PILE, chooser, place, (played.taken_boxes[pile - 1],), text)


def _no_choice(played: Round, reading: Reading) -> Issue:
    def prompt(text: str, boxes: Sequence[FieldId], answers: Sequence[str]) -> Prompt:
        choices = []
        for chosen, other, words in zip(boxes, reversed(boxes), answers):
            fixes = {other: ""} if reading.get(other) == "x" else {}
            choices.append(Choice(words, fixes if reading.get(chosen) == "x" else {chosen: "x"} | fixes))
        return Prompt(text, tuple(choices))

    sentences = [tr("Round {number} cannot be scored yet.", number=played.number)]
    fields, prompts = list[FieldId](), list[Prompt]()
    if played.divider is None:
        sentences.append(tr("The sheet does not tell who divided: say who did."))
        fields += played.divider_boxes
        question = tr("Who divided in round {number}?", number=played.number)
        prompts.append(prompt(question, played.divider_boxes, [who(player) for player in PLAYERS]))
    if len(played.taken) != 1:
        sentences.append(tr("The sheet does not tell the choice: say which pile was taken, pile 1 or pile 2."))
        fields += played.taken_boxes
        question = tr("Which pile was taken in round {number}?", number=played.number)
        prompts.append(prompt(question, played.taken_boxes, [tr("Pile {pile}", pile=pile) for pile in PILES]))
    place, text = f"r{played.number}", " ".join(sentences)
    return Issue(Code.NO_CHOICE, None, place, tuple(fields), text, prompts=tuple(prompts), slips=len(prompts))
