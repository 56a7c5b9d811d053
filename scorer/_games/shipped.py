"""The game files that come with scorer."""

from functools import cache
from pathlib import Path

NAMES = ("yatzy", "mini-golf", "rounds")
FOLDER = Path(__file__).with_name("described")


@cache
def text(name: str) -> str:
    return (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
