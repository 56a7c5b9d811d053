"""A setup that is printed on the sheets, as a form that people check against a blank page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict


class Setting(TypedDict):
    key: str
    label: str
    value: str
    choices: Sequence[tuple[str, str]]  # each value with its words; none where numbers are typed
    needs: Mapping[str, int]  # it is shown only while these other entries are at least so large


class Group(TypedDict):
    page: str  # the page that prints these values
    title: str
    is_row: bool  # its entries stand side by side, as the spaces of a map do
    entries: list[Setting]


class Form(NamedTuple):
    show: Callable[[Any], list[Group]]  # from a setup
    read: Callable[[Any, Mapping[str, str]], Any]  # the setup with these entries; raises ValueError with a sentence
