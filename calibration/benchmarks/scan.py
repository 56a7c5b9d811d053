"""Measures `scorer batch` on a whole evening that was scanned as one PDF. Each repeat adds 80 pages."""

import io
import sys
import tempfile
from pathlib import Path

from calibration.benchmarks.cold import ms, run_once
from calibration.measure.tables import table
from calibration.workers import pool

_MATCHES_A_REPEAT = 40
_PPM, _QUALITY = 4, 70  # a scanner's 100 dpi


def make_scan(matches: int, path: Path) -> None:
    """Numbered kits of Split & Fit, filled in. Run it apart: a child's peak memory starts at its parent's."""
    import numpy as np
    import pypdfium2
    from reportlab.lib.pagesizes import A4
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    from calibration.play.deal import deal
    from calibration.simulate import optics
    from calibration.simulate.filling import Players
    from calibration.simulate.paper import Paper
    from scorer._games.split_fit.game import SplitFit
    from scorer._games.split_fit.offers import HOUSE
    from scorer._model.page import Place
    from scorer._print import pdf

    game, canvas = SplitFit(), Canvas(str(path))
    layout = pdf.describe_kit(game, "a4", matches)["pages"]
    for blank, page in zip(pypdfium2.PdfDocument(pdf.draw_kit(game, "a4", matches)), layout):
        if page["sheet"]:
            rng = np.random.default_rng(page["match"])
            fields, players = deal(game.name, rng, setup=HOUSE).fields, Players("drawn", rng, "ballpoint", False)
            picture = blank.render(scale=_PPM * 25.4 / 72, grayscale=True).to_numpy().squeeze()
            paper = Paper(picture / np.float32(255), _PPM, rng)
            players.fill(paper, [Place(f["id"], f["kind"], f["rect_mm"]) for f in page["fields"]], fields)
            scanned = optics.jpeg((paper.picture[:, :, 0].clip(0, 1) * 240).astype(np.uint8), _QUALITY)
            canvas.drawImage(ImageReader(io.BytesIO(scanned)), 0, 0, *A4)
            canvas.showPage()
    canvas.save()


def measure(repeats: int) -> str:
    matches = _MATCHES_A_REPEAT * repeats
    with tempfile.TemporaryDirectory() as name:
        scan, book, results = (Path(name, file) for file in ("evening.pdf", "book", "results.csv"))
        with pool() as workers:
            workers.submit(make_scan, matches, scan).result()
        run = run_once([sys.executable, "-m", "scorer", "batch", scan, "--book", book, "--csv", results])
        if (scored := len(results.read_bytes().splitlines()) - 1) != matches:
            raise RuntimeError(f"{scored} of {matches} matches were scored")
        row = [f"{2 * matches} pages, {scan.stat().st_size >> 20} MiB", f"{run.seconds:.0f} s"]
    row += [ms(run.seconds / (2 * matches)), f"{run.mib:.0f} MiB"]
    return table(["one scan, with a book", "time", "a page", "peak memory"], [row])
