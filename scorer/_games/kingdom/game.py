"""The kingdom game: a map and two resource sheets that check each other."""

from collections.abc import Iterator, Sequence

from scorer._games import contract, written
from scorer._games.contract import Count, Turn, Unchecked
from scorer._games.explanation import Explanation, Topic
from scorer._games.findings import Common, Issue
from scorer._games.kingdom import advice, audit, changes, edition_file, habits, naming, showing
from scorer._games.kingdom.debts import HorseRace
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.edition_form import FORM
from scorer._games.kingdom.holdings import Holdings, ResourceSheet
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.kit import KIT
from scorer._games.kingdom.land import Geography, Land, map_ids
from scorer._games.kingdom.position import DEAD, Position
from scorer._games.kingdom.rules import RULES, Code
from scorer._games.kingdom.turn.check import check
from scorer._games.kingdom.turn.step import Step
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.field import BOX, Coverage, Field, Kind, Reading, with_changes
from scorer._model.words import tr, tr_later, tr_n, who

# Minus the log of how rare each is in play.
_FOUL_SURPRISE = 5.5
_SURPRISE: dict[str, float] = {Code.OVERPAID: 3.6, Code.UNRECORDED: 3.6}
_ODDITY_SURPRISE = 2.8
# These say nothing of a player's other findings. A loose cut weighs most: a large X's side can look like one.
_APART: dict[str, float] = {Common.UNFINISHED: 0.5, Common.MISCOUNT: 0.0, Code.LOOSE_CUT: 8.0}

_WITH_KNOCK_ONS = {Code.CITY_COUNT, Code.UNBUILT, Code.ROW_GAP}  # one such slip puts the payments off too
_KNOCK_ON = 0.1  # for each row that it puts off
_OWED_SURPRISE = 2.0  # for each resource by which the payments are off, beyond what one slip explains
_SECOND_SLIP_SHARE = 0.7  # of its weight: a player who slips once is likelier to slip again


class Kingdom(contract.Game):
    name, number, sheets, kit = "kingdom", 2, (tr_later("map"), *PLAYERS), KIT
    option = contract.Option(tr_later("edition"), edition_file.parse, Edition.content, overrides=False, form=FORM)
    title = "I Cut You Choose"
    unique_sheets = ("map",)
    rules = RULES
    asides = (Code.UNRECORDED, Code.OVERPAID)
    customs, signs = habits.CUSTOMS, habits.SIGNS

    def __init__(self, setup: Edition | None = None) -> None:
        self.edition = setup or HOUSE
        self.geography = Geography(self.edition)
        self.resource_sheets = {player: ResourceSheet(self.edition, player) for player in PLAYERS}
        super().__init__(self.edition)

    def list_fields(self) -> Iterator[Field]:
        for space, kind in self.geography.kinds.items():
            label = tr("The map, {space} ({kind})", space=naming.spaces([space]), kind=naming.kind(kind))
            yield Field(f"map.{space}", Kind.OWNER, "map", label, ("", *PLAYERS, DEAD))
        for cut in self.geography.cuts:
            yield Field(cut, Kind.EDGE, "map", tr("The map, {segment}", segment=naming.segment(cut)), ("", "line"))
        for player, sheet in self.resource_sheets.items():
            yield Field(f"{player}.initials", Kind.INITIALS, player, tr("{player}'s initials", player=who(player)), ())
            yield from (
                Field(box, Kind.BOX, player, label, BOX, use=sheet.use_of(box)) for box, label in sheet.labels()
            )
            yield from written.total_fields(player, player)
            yield from (written.name_field(player, player), written.date_field(player))
        yield written.date_field("map")

    def _examine(self, reading: Reading, coverage: Coverage) -> tuple[Land | None, dict[Player, Holdings]]:
        land = (
            self.geography.survey(tuple(map(reading.get, self.geography.field_ids)))
            if "map" in coverage.sheets
            else None
        )
        seen = {player: sheet for player, sheet in self.resource_sheets.items() if player in coverage.sheets}
        return land, {player: sheet.tally(tuple(map(reading.get, sheet.field_ids))) for player, sheet in seen.items()}

    def _bonus(self, holdings: dict[Player, Holdings]) -> dict[Player, int]:
        """Empty when a resource sheet is missing: then nobody can be scored."""
        if len(holdings) < len(PLAYERS):
            return {}
        return {
            p: self.edition.horse_bonus * (len(holdings[p].horses) > len(holdings[OTHER[p]].horses)) for p in PLAYERS
        }

    def count(self, reading: Reading, coverage: Coverage) -> Count:
        land, holdings = self._examine(reading, coverage)
        bonus = self._bonus(holdings)
        totals: dict[str, int] = {
            p: len(holdings[p].marks["control"]) + sum(holdings[p].gems.values()) + bonus[p] for p in bonus
        }
        issues = list(land.issues) if land else []
        for player, own in holdings.items():
            race = HorseRace(len(holdings.get(OTHER[player], own).horses), self.edition.horse_bonus)
            issues += [*own.issues, *audit.check_payments(own, land, race)]
            if land:
                issues += audit.check_claims(own, land, self.resource_sheets[player].lengths, race)
                issues += [] if land.loose else audit.check_collects(own, land, race)
        if land:
            issues += [] if land.loose else audit.check_stars(holdings, land)
            issues += written.miscounts(reading, totals)
        if land and land.open_spaces:
            issues.append(_unfinished(land))
        elif not reading:
            issues.append(Issue(Common.UNFINISHED, None, "", (), tr("The sheets are blank.")))
        surprise = _surprise(issues) + _ODDITY_SURPRISE * sum(own.oddities for own in holdings.values())
        decided = land and totals and not land.open_spaces
        return Count(totals, self.leader(totals) if decided else None, issues, surprise)

    def explain(self, reading: Reading, coverage: Coverage) -> Explanation:
        land, holdings = self._examine(reading, coverage)
        return showing.explain(self.edition, self.geography, reading, land, holdings, self._bonus(holdings))

    def without(self, fouls: Sequence[Issue], reading: Reading) -> Reading:
        """Stars that one player loses by their own foul are no longer too many, and must not cost the other any."""
        rest = super().without([foul for foul in fouls if foul.code != Code.SHARED_STARS], reading)
        for foul in (foul for foul in fouls if foul.code == Code.SHARED_STARS):
            if (excess := (foul.excess or 0) - sum(star not in rest for star in foul.fields)) > 0:
                left = ([star for star in foul.fields if star in rest and star[0] == p] for p in PLAYERS)
                rest = with_changes(rest, [(star, "") for stars in left for star in stars[-excess:]])
        return rest

    def unchecked(self, reading: Reading, coverage: Coverage) -> dict[str, Unchecked]:
        land, holdings = self._examine(reading, coverage)
        found: dict[str, Unchecked] = {}
        for player in holdings:
            stars = audit.unchecked_stars(player, holdings, land)
            caveat = tr_n(
                "The result rests on {n} control star of {player}'s that finished sheets cannot check.",
                "The result rests on {n} control stars of {player}'s that finished sheets cannot check.",
                stars,
                player=who(player),
            )
            how = tr("A photo of all three sheets after each turn checks each star as it is taken.")
            found[player] = Unchecked(stars, caveat, how)
        return found

    def learned_remark(self) -> str:
        return tr(
            "These learned sheets are scored with the costs and stars of {edition}. "
            "If they print other values, learn them again with those.",
            edition=showing.edition_name(self.edition),
        )

    def position(self, reading: Reading, cutter: Player = Player.A) -> Position:
        return Position.of(self.geography, self.resource_sheets, reading, cutter)

    def advise(self, reading: Reading, coverage: Coverage) -> list[Topic]:
        return advice.advice(self.position(reading), coverage)

    def stage(self, reading: Reading) -> int:
        return len(self.geography.survey(tuple(map(reading.get, self.geography.field_ids))).sections)

    def alterations(self, before: Reading, after: Reading) -> list[Issue]:
        return list(changes.alterations(self.geography, self.resource_sheets, before, after))

    def check_turn(self, before: Reading, after: Reading, coverage: Coverage) -> Turn:
        land, holdings = self._examine(before, coverage)
        if not land or len(holdings) < len(PLAYERS):
            return Turn(tr("To check a turn, both sets of photos need the map and both resource sheets."))
        lost = self.lost_marks(before, after)
        if land.loose or not lost.keys().isdisjoint(self.geography.field_ids):
            return Turn(tr("No turn was checked, because the earlier map is in doubt."))
        # A mark that was erased is a foul of its own, and one that was withdrawn was never made.
        withdrawn = {box for estate in self.position(after).estates.values() for box in estate.withdrawn}
        before = with_changes(before, [(box, after.get(box, "")) for box in (*lost, *withdrawn)])
        changed = [field for field in self.fields if after.get(field, "") != before.get(field, "")]
        return check(Step(self.position(before), self.position(after), changed))


def _unfinished(land: Land) -> Issue:
    turns = len(land.sections) - 1
    played = tr_n(
        "The game is in progress: {n} turn has been played.",
        "The game is in progress: {n} turns have been played.",
        turns,
    )
    left = tr_n("{n} space is still open.", "{n} spaces are still open.", len(land.open_spaces))
    return Issue(Common.UNFINISHED, None, "", map_ids(land.open_spaces), f"{played} {left}")


def _has_knock_ons(issue: Issue) -> bool:
    village = issue.code == Code.TOO_MANY_COLLECTED and ".village." in issue.fields[0]
    return village or issue.code in _WITH_KNOCK_ONS


def _surprise(issues: list[Issue]) -> float:
    """One slip often shows as several findings: a city that was never paid for is short in three rows."""
    total = 0.0
    for player in (*PLAYERS, None):
        own = [issue for issue in issues if issue.player == player and issue.code not in _APART]
        owing = [issue for issue in own if issue.code in (Code.UNPAID, Code.OVERPAID)]
        knock_ons = owing if any(map(_has_knock_ons, own)) else []
        weights = [_SURPRISE.get(issue.code, _FOUL_SURPRISE) for issue in own if issue not in knock_ons] or [0.0]
        total += max(weights) + _SECOND_SLIP_SHARE * (sum(weights) - max(weights)) + _KNOCK_ON * len(knock_ons)
        total += _OWED_SURPRISE * max(0, sum(issue.slips for issue in owing) - habits.MOST_OWED)
    return total + sum(_APART.get(issue.code, 0) for issue in issues)


GAME = Kingdom
