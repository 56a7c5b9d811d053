"""The commands that train and measure. Each imports only what it needs, so that only `train` needs PyTorch."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from typer import Argument, Option

from calibration import benchmarks
from calibration.paths import SHARED, WORK
from scorer._io.typed import choose
from scorer._model.errors import InputError, ScorerError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
_SPLITS = ("test", "dev", "check", "drawn")
_Split = Annotated[str, Option(help="The writers: test, dev, check, or drawn, which needs no data.")]


def _need_data(split: str) -> None:
    if split != "drawn" and not (SHARED / "handwriting").is_dir():
        raise InputError(
            str(SHARED / "handwriting"), "the data sets are not there", "Set SCORER_SHARED; see docs/training.md"
        )


@app.command()
def train(
    smoke: Annotated[bool, Option("--smoke", help="Try every step in a few minutes, and ship nothing.")] = False,
) -> None:
    """Train the networks from nothing, fit their calibration, and ship both."""
    from calibration.training.rebuild import FULL, SMOKE, rebuild
    from scorer._recognise.networks import MODELS

    if smoke:
        with TemporaryDirectory() as work:
            rebuild(SMOKE, Path(work), Path(work) / "models")
    else:
        rebuild(FULL, WORK, MODELS)


@app.command()
def mnist(folder: Path, output: Path) -> None:
    """Convert MNIST's four files, in FOLDER, to a new mnist.npz."""
    from calibration.sources import convert_mnist

    if output.exists():
        raise InputError(str(output), "it is there already", "Name a new file")
    convert_mnist(folder, output)


@app.command()
def evaluate(
    ordinary: Annotated[int, Option(help="Ordinary matches for each game.")] = 500,
    bad: Annotated[int, Option(help="Matches for each game and trouble or cover.")] = 3,
    grids: Annotated[int, Option(help="Matches for each style of bare grid.")] = 12,
    habits: Annotated[int, Option(help="Matches for each game and habit.")] = 4,
    held_out: Annotated[int, Option(help="Matches for each held-out habit.")] = 6,
    learned: Annotated[int, Option(help="Designs for each game, each with an ordinary and a bad match.")] = 15,
    unaided: Annotated[int, Option(help="Designs for each game that are learned with no area given.")] = 30,
    cards: Annotated[int, Option(help="Cards for each shipped game file.")] = 70,
    split: _Split = "test",
    plot: Annotated[Path | None, Option(help="Write the plot of confidence against accuracy here.")] = None,
    photos: Annotated[
        Path | None, Option(help="Measure this folder of photos and corrected match files instead.")
    ] = None,
) -> None:
    """Print the accuracy figures."""
    from calibration.measure import golf, jobs, learning, own, real, simulated, tables

    if photos:
        print(own.describe(own.measure(photos)))
        return
    _need_data(split := choose([split], _SPLITS, "split")[0])
    counts = {"ordinary": ordinary, "bad": bad, "covers": bad, "grids": grids, "habits": habits, "strange": habits}
    planned = simulated.plan(counts | {"held-out": held_out, "learned": learned, "cards": cards}, split)
    trials = simulated.measure(planned, WORK / "matches")
    print(simulated.describe(trials), end="\n\n")
    print(learning.describe(unaided, jobs.first_seed(split)), end="\n\n")
    series = {"simulated photos": simulated.confidences(trials)}
    if real.FOLDER.is_dir():
        measured = real.measure(baseline=True)
        series["real photos"] = real.confidences(measured.cells)
        print(real.describe(measured), golf.describe(), sep="\n\n")
    if plot:
        tables.plot(series, plot)


@app.command()
def papers(sheets: Annotated[int, Option(min=1, help="Sheets of each game.")] = 30, split: _Split = "test") -> None:
    """Print how often two photos are rightly taken for one piece of paper, or for two."""
    from calibration.measure.papers import measure

    _need_data(split := choose([split], _SPLITS, "split")[0])
    print(measure(sheets, split))


@app.command()
def speed(
    names: Annotated[list[str] | None, Argument(help="Which benchmarks to run. All by default.")] = None,
    repeats: Annotated[int, Option(min=1, help="Runs of each.")] = 5,
) -> None:
    """Print the time and memory figures."""
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    for name in choose(names or known, known, "benchmark"):
        print(import_module(f"{benchmarks.__name__}.{name}").measure(repeats), end="\n\n", flush=True)


@app.command()
def simulate(game: str, folder: Path, condition: str = "ordinary", seed: int = 0, split: _Split = "drawn") -> None:
    """Write one simulated match's photos and its true match file into a folder."""
    from calibration.simulate import matches
    from scorer._games import registry
    from scorer._judge.verdict import judge

    _need_data(split := choose([split], _SPLITS, "split")[0])
    game = registry.find(game).name
    (condition,) = choose(
        [condition],
        [c for c in (*matches.CONDITIONS, *matches.WAYS) if matches.applies(game, c)],
        "condition",
    )
    truth, pictures = matches.simulate(game, condition, seed, split)
    folder.mkdir(parents=True, exist_ok=True)
    name = f"{game}.{condition}.{seed}"
    (folder / f"{name}.json").write_text(judge(truth).match.to_json())
    for number, picture in enumerate(pictures, 1):
        (folder / f"{name}-{number}.jpg").write_bytes(picture)


@app.command()
def samples() -> None:
    """Make sample_scans/ again."""
    from calibration.samples import make

    make()


if __name__ == "__main__":
    try:
        app(prog_name="python -m calibration")
    except ScorerError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
