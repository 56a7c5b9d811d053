"""Worker processes that take one core each."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def pool() -> Iterator[ProcessPoolExecutor]:
    limits = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
    limits |= dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(1 << 30))  # reuse large arrays
    context = multiprocessing.get_context("spawn")
    with patch.dict(os.environ, limits), ProcessPoolExecutor(min(os.cpu_count() or 1, 8), context) as workers:
        yield workers
