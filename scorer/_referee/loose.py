"""The files of an evening that no match has: they wait to be sorted, or could not be placed."""

from pathlib import PurePosixPath
from typing import Self

from scorer._model.errors import Remedy, ScorerError, reason_of
from scorer._model.fingerprint import Fingerprint
from scorer._model.said import Stored
from scorer._model.words import tr
from scorer._referee.entry import File


class Reason(Stored):
    """An error as the book keeps it, so that each shell can still add its own remedy."""

    text: str
    code: Remedy | None = None
    values: dict[str, str] = {}

    @classmethod
    def of(cls, error: ScorerError, file: str | None = None) -> Self:
        return cls(text=reason_of(error, file), code=error.code, values=error.values)

    @classmethod
    def beside_its_file(cls, error: ScorerError) -> Self:
        """Without the name of the file that the error is about."""
        return cls.of(error, getattr(error, "source", None))


class LooseFile(Stored):
    file: File  # named by its path within the evening's folder
    views: list[Fingerprint] = []  # those that have no match
    is_match_file: bool = False
    problems: list[Reason] = []  # of the file itself
    reasons: list[Reason] | None = None  # why its views have no match; None until it has been sorted

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.file.name)

    @property
    def is_sorted(self) -> bool:
        return self.reasons is not None

    @property
    def unplaced(self) -> list[Reason]:
        if self.reasons is None:
            return [
                Reason(text=tr("It has been read, and not yet sorted. Give it again, with the rest of its folder."))
            ]
        page = self.file.page
        reasons = [
            one.but(text=tr("Page {n}: {reason}", n=page, reason=one.text)) if page else one for one in self.reasons
        ]
        return [*self.problems, *reasons]
