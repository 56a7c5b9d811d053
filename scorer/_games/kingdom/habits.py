"""What else the marks on a resource sheet may mean, and when the three sheets are no believable game."""

from scorer._games.habit import Sign, shading_as_a_cross
from scorer._games.kingdom.rules import Code
from scorer._model.words import tr_later

CUSTOMS = (
    shading_as_a_cross(
        tr_later("{player} seems to shade boxes, so those outside the resource rows were read as crossed.")
    ),
)

_STRANGER = tr_later(
    "{player}'s sheet does not fit the map. It may be from another match, or marked in an unknown way."
)
MOST_OWED = 11  # resources: the house's dearest city, and one more slip
SIGNS = (
    Sign(
        [Code.UNPAID],
        MOST_OWED,
        tr_later("Much of what {player} bought is not paid for. They may have their own way to mark a payment."),
        by_size=True,
    ),
    Sign(
        [Code.OVERPAID],
        MOST_OWED,
        tr_later("Much of what {player} paid for does not show. They may have their own way to mark it."),
        by_size=True,
    ),
    Sign(
        [Code.LOOSE_CUT, Code.LONE_SPACE, Code.SPLIT_CLAIM],
        4,  # one cut that was not drawn can split several claims
        tr_later("The cuts on the map do not fit its claims. The photo may have lost some of the lines."),
    ),
    # Another match's accounts often fit a map but for two slips, and one player seldom makes two.
    Sign([Code.CITY_COUNT, Code.UNRECORDED, Code.TOO_MANY_COLLECTED, Code.TOO_MANY_STARS], 1, _STRANGER, by_size=True),
)
