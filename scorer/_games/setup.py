"""What the players agree on before a match."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from scorer._games.kingdom.edition import Edition
    from scorer._games.split_fit.offers import Offers


class Setup(NamedTuple):
    """Each game reads the parts that it knows and ignores the rest."""

    offers: Offers | None = None
    edition: Edition | None = None
