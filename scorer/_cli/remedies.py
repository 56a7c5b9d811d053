"""How to put an error right at a terminal."""

from scorer._model.errors import Remedy

_FLAGS = {
    Remedy.NAME_BOARDS: "Use --boards, as in --boards {boards}",
    Remedy.GIVE_SETUP: "You can give the {option} with --{option}.",
    Remedy.DROP_SETUP: "Leave out --{option}.",
    Remedy.MEND_SETUP: "`scorer {option}` prints a valid {option}.",
    Remedy.GIVE_GAME: "Add --game FILE.toml.",
    Remedy.OUTLINE_AREAS: "Use --areas, or tap them on the page that `scorer serve` shows.",
    Remedy.DROP_KITS: "For hand-drawn grids, leave out --kit, or name them with --boards.",
}


def worded(text: str, code: Remedy | None, values: dict[str, str]) -> str:
    return f"{text} {_FLAGS[code].format(**values)}" if code else text
