"""Where the data sets and the work files are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("SCORER_SHARED", ROOT.parent / "shared"))
WORK = Path(os.environ.get("SCORER_WORK", ROOT / "build"))  # caches that can be made again
