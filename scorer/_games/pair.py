"""The two players of a game that has exactly two. Shared code asks `Game.players` instead."""

from collections.abc import Mapping
from enum import StrEnum


class Player(StrEnum):
    A = "A"
    B = "B"


PLAYERS: tuple[Player, ...] = tuple(Player)
OTHER: Mapping[str, Player] = {Player.A: Player.B, Player.B: Player.A}
