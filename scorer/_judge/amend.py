"""What people add to a reading: names, claimed totals, waivers, and how they want it judged."""

from scorer._games.findings import Common
from scorer._games.registry import game_of
from scorer._io.typed import tidy_claims, tidy_names
from scorer._judge import since
from scorer._judge.outcome import outcome_of
from scorer._judge.waivers import is_waived, with_waivers
from scorer._model.match import Record, updated
from scorer._model.said import Said


def amended(record: Record, said: Said) -> Record:
    game = game_of(record)
    names = record.names if said.names is None else tidy_names(said.names, game.players)
    record = updated(
        record,
        names=names,
        claims=record.claims | tidy_claims(said.claims.items(), names, game),
        fouls=said.fouls or record.fouls,
        final=record.final if said.final is None else said.final,
        since=record.since and updated(record.since, since=None),
    )
    if not said.waivers:
        return record
    fouls = [
        issue for issue in outcome_of(record, since.compare(record).issues).judged.issues if issue.code in game.rules
    ]
    record = with_waivers(record, said.waivers, fouls)
    agreed = {f for foul in fouls if foul.code == Common.ALTERED and is_waived(foul, record) for f in foul.fields}
    return updated(
        record, unsure={f: own for f, own in record.unsure.items() if f not in agreed.intersection(record.lost)}
    )
