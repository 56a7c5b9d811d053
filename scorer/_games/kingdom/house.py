"""The house edition, which ships with the package. Printed sheets rely on it: never change its content."""

from pathlib import Path

from scorer._games.kingdom.edition import Edition

HOUSE_TEXT = Path(__file__).with_name("house.json").read_text(encoding="utf-8")
HOUSE = Edition.model_validate_json(HOUSE_TEXT)
