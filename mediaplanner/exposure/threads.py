"""Sharing compiled work between the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mediaplanner.domain.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(os.cpu_count() or 1, 8)


def in_parallel(work: Callable[[T], R], parts: Sequence[T], progress: Progress) -> list[R]:
    """Results come in the order of `parts`, so sums over them never depend on the threads."""
    progress.check()
    if len(parts) < 2:
        return [work(part) for part in parts]
    pool = ThreadPoolExecutor(THREADS, thread_name_prefix="exposure")
    try:
        results = []
        for result in pool.map(work, parts):
            results.append(result)
            progress.check()
        return results
    finally:
        pool.shutdown(cancel_futures=True)
