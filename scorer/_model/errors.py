"""Errors that carry their exit code and their remedy, in words that suit every shell."""

from enum import StrEnum

from scorer._model.words import capitalised, printable


class Remedy(StrEnum):
    """What each shell does in its own way. It adds how: a flag to type, or a button to tap."""

    NAME_BOARDS = "name-boards"  # with `boards`, a likely order or an example
    GIVE_SETUP = "give-setup"  # with `option`, as for the next two
    DROP_SETUP = "drop-setup"
    MEND_SETUP = "mend-setup"
    GIVE_GAME = "give-game"
    OUTLINE_AREAS = "outline-areas"
    DROP_KITS = "drop-kits"


class ScorerError(Exception):
    """Something that the user can put right. The text names the cause and the remedy."""

    exit_code = 5

    def __init__(self, *text: str, code: Remedy | None = None, **values: str) -> None:
        super().__init__(*text)
        self.code, self.values = code, values


class UsageError(ScorerError):
    """An option or an argument is wrong."""

    exit_code = 2


class InputError(ScorerError):
    """An input cannot be used."""

    def __init__(self, source: str, cause: str, remedy: str, code: Remedy | None = None, **values: str) -> None:
        super().__init__(source, cause, remedy, code=code, **values)
        self.source, self.cause, self.remedy = source, cause, remedy

    def __str__(self) -> str:
        return printable(f"{self.source}: {self.cause}. {self.remedy}.")


def reason_of(error: ScorerError, file: str | None = None) -> str:
    """Without the name of a file that stands beside it. A page of that file is named."""
    if not isinstance(error, InputError) or file is None or not error.source.startswith(file):
        return printable(" ".join(str(error).split()))
    page = error.source.removeprefix(file).removeprefix(", ")
    text = f"{page}: {error.cause}. {error.remedy}." if page else f"{error.cause}. {error.remedy}."
    return printable(capitalised(text))
