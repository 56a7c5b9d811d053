"""What people add to a reading: names, claimed totals, waivers, and how they want it judged."""

from scorer._games.registry import game_of
from scorer._io.options import Options
from scorer._io.typed import tidy_claims, tidy_names
from scorer._judge import since
from scorer._judge.outcome import outcome_of
from scorer._judge.waivers import with_waivers
from scorer._model.match import Record, updated
from scorer._model.words import tr


def amended(record: Record, options: Options) -> Record:
    names = record.names if options.names is None else tidy_names(options.names)
    record = updated(
        record,
        names=names,
        claims=record.claims | tidy_claims(options.claims, names, game_of(record).players),
        fouls=options.fouls or record.fouls,
        final=record.final if options.final is None else options.final,
        since=record.since and updated(record.since, since=None),
    )
    if record.since:
        since.check(record.since, record, ", ".join(s.name for s in options.since) or tr("The earlier reading"))
    if not options.waivers:
        return record
    issues = outcome_of(record, since.compare(record).issues).judged.issues
    return with_waivers(record, options.waivers, [issue for issue in issues if issue.code in game_of(record).rules])
