"""The house edition, which ships with the package. Printed sheets rely on it: never change its content."""

import json
from pathlib import Path

from scorer._games.kingdom.edition import from_content

HOUSE_TEXT = Path(__file__).with_name("house.json").read_text(encoding="utf-8")
HOUSE = from_content(json.loads(HOUSE_TEXT))
