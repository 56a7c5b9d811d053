"""Standard output and standard error. Either may be closed or full, and neither changes a verdict's exit code."""

import io
import logging
import os
import re
import sys
import textwrap
from contextlib import suppress
from typing import Any

import typer

from scorer._model.errors import InputError
from scorer._model.words import printable

_CLEAR_LINE = "\r\033[K"
_STYLE = re.compile("\033\\[[0-9;]*m")
_LEAST_WIDTH = 60  # characters; in fewer, wrapping would tear up the boards


def wants_colour() -> bool:
    return bool(sys.stdout and sys.stdout.isatty()) and not os.environ.get("NO_COLOR")


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask(question: str) -> str:
    """Raises EOFError after Ctrl+D. `input` would put the question on standard error, which may be a file."""
    typer.echo(f"{question} ", nl=False)
    return input()


def can_show(character: str) -> bool:
    return bool(character.encode(sys.stdout.encoding or "utf-8", "ignore"))


def show(text: str) -> None:
    """A reader that stops early, such as `head`, is no error. Output that is lost to a full disk is."""
    if sys.stdout is None:
        return
    try:
        typer.echo(text if can_show("×") else text.replace("×", "x"))
    except BrokenPipeError:
        pass
    except OSError as error:
        raise InputError("standard output", str(error.strerror).lower(), "Send it somewhere else") from None


def show_prose(text: str) -> None:
    """A terminal would break a long line in the middle of a word. One with flags stays whole, to be copied."""
    width = 0
    with suppress(AttributeError, OSError):  # it is no terminal
        width = os.get_terminal_size(sys.stdout.fileno()).columns

    def wrapped(line: str) -> str:
        if width < _LEAST_WIDTH or len(_STYLE.sub("", line)) <= width or " --" in line:
            return line
        indent = " " * (len(line) - len(line.lstrip()))
        return textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)

    show("\n".join(map(wrapped, text.split("\n"))))


def _tell(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(_CLEAR_LINE * sys.stderr.isatty() + text, end="", file=sys.stderr, flush=True)


def complain(*lines: str) -> None:
    _tell("".join(printable(line) + "\n" for line in lines))


def explain(error: Any) -> None:
    """Typer's own message, which can quote what the user typed. It is the help when nothing was typed."""
    error.show(written := io.StringIO())
    text = written.getvalue()
    is_help = text.strip() == error.message.strip()
    complain(*(text if is_help else text.replace(error.message, printable(error.message))).rstrip().split("\n"))


def progress(text: str = "") -> None:
    """A line on a terminal that the next one replaces."""
    if sys.stderr and sys.stderr.isatty():
        _tell(printable(text))


class _LogLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(f"{record.relativeCreated:6.0f} ms  {record.name.removeprefix('scorer._')}: {record.getMessage()}")


_LOG_LINES = _LogLines()


def log_steps(verbose: bool) -> None:
    logger = logging.getLogger("scorer")
    logger.setLevel(logging.DEBUG if verbose else logging.WARNING)
    logger.addHandler(_LOG_LINES)


def close() -> None:
    """Python flushes both streams again as it exits, and would turn a failure into exit code 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
