"""The command: arguments in, exit code out. Each module of `commands` is one subcommand."""

import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from scorer._cli import commands, console, flags
from scorer._cli.remedies import worded
from scorer._model.errors import ScorerError

_INTERRUPTED = 130  # the exit code that shells give Ctrl+C
_OBJECTS_A_COLLECTION = 200_000  # the imports make nearly this many, and none is garbage
# The pictures and matrices are small, so these libraries' own threads only spin. Each sheet gets a thread instead.
_LIBRARY_THREADS = ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "OMP_THREAD_LIMIT")


class _Commands(TyperGroup):
    """Loads only the subcommand that runs, so that scoring does not wait for the web server or the PDF library."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        return typer.main.get_command(import_module(f"{commands.__name__}.{cmd_name}").app)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        console.show(f"scorer {version('scorer')}")
        raise typer.Exit


_app = flags.subcommand()


@_app.callback(cls=_Commands, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]})
def _scorer(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Scores pencil-and-paper games from a photo, and prints their sheets."""


def run(arguments: Sequence[str] | None = None) -> int:
    """The one place where an error becomes a message and an exit code.

    Without `arguments`, Typer takes those of the process, and on Windows it expands patterns such as *.jpg.
    """
    try:
        return typer.main.get_command(_app).main(arguments, "scorer", standalone_mode=False) or 0
    except typer.TyperException as error:
        console.explain(error)
        return error.exit_code
    except typer.Abort:
        return _INTERRUPTED
    except ScorerError as error:
        console.complain(*worded(f"scorer: {error}", error.code, error.values).split("\n"))
        return error.exit_code
    except SystemExit:  # Typer leaves this way when the reader of its help has gone
        return 0
    except OSError as error:  # Typer could not print the help
        console.complain(f"scorer: {error}")
        return ScorerError.exit_code


def main() -> None:
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    for name in _LIBRARY_THREADS:
        os.environ.setdefault(name, "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    code = run()
    console.close()
    gc.freeze()  # or else Python searches all that the imports made for garbage, only to exit
    sys.exit(code)
