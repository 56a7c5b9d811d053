"""A game file's labels, boxes and allowed numbers in words."""

from collections.abc import Sequence

from scorer._games import shipped
from scorer._games.described.description import Description
from scorer._model.field import FieldId
from scorer._model.words import capitalised, listed, tr, translated

_MOST_LISTED = 12  # allowed numbers


def words_of(description: Description, text: str) -> str:
    """Our own files are translated. Other people's words stay as they wrote them."""
    is_ours = description.name in shipped.NAMES and description.dump() == shipped.text(description.name)
    return translated(text) if is_ours else text


def title_of(description: Description) -> str:
    return description.title or _from_key(description.name)


def label_of(description: Description, key: str) -> str:
    """Of a field or a sum."""
    return words_of(description, (description.fields.get(key) or description.sums[key]).label) or _from_key(key)


def _from_key(key: str) -> str:
    return capitalised(key.replace("_", " ").replace("-", " "))


def box_words(description: Description, box: FieldId) -> str:
    """Such as "Hole 3"."""
    _, key, *number = box.split(".")
    return " ".join([label_of(description, key), *number])


def allowed_words(allowed: Sequence[int]) -> str:
    """Such as "0 or 5 to 30"."""
    runs: list[list[int]] = []
    for number in sorted(set(allowed)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [
        words
        for run in runs
        for words in (map(str, run) if len(run) < 3 else [tr("{first} to {last}", first=run[0], last=run[-1])])
    ]
    return listed(parts if len(parts) <= _MOST_LISTED else [*parts[: _MOST_LISTED - 2], "…", parts[-1]], "or")
