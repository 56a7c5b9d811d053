"""Works on several sheets at once. OpenCV lets go of the interpreter, so threads are enough."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AT_ONCE = 3


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map`, in threads. Importing `concurrent.futures` would cost much of what they save."""
    results: dict[int, Result] = {}
    errors: dict[int, Exception] = {}

    def run(first: int) -> None:
        for index in range(first, len(items), _AT_ONCE):
            try:
                results[index] = work(items[index])
            except Exception as error:  # raised again below
                errors[index] = error

    threads = [threading.Thread(target=run, args=(first,)) for first in range(1, min(len(items), _AT_ONCE))]
    for thread in threads:
        thread.start()
    run(0)
    for thread in threads:
        thread.join()
    if errors:
        raise errors[min(errors)]
    return [results[index] for index in range(len(items))]
