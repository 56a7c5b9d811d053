"""The process's entry point: everything here is about starting and stopping quickly."""

import gc
import io
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and idle threads spin
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # the same; sheets get a thread each instead
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract is slower with more
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    head_start = None
    try:
        from scorer._headstart import begin

        head_start = begin(sys.argv[1:])
        from scorer._cli import run

        code = run(sys.argv[1:], head_start)
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    finally:
        if head_start:
            head_start.stop()
    os._exit(code)  # skips the teardown of every module


if __name__ == "__main__":
    main()
