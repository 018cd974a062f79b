"""Sharing compiled work between the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Lock, Semaphore
from typing import TypeVar

from mediaplanner.domain.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(os.cpu_count() or 1, 8)
# With more busy threads than cores, one is put aside while it holds the GIL, and the window waits for it.
_cores = Semaphore(THREADS)
_queue = Lock()


def in_parallel(
    work: Callable[[T], R], parts: Sequence[T], progress: Progress, *, brief: bool = False
) -> list[R]:
    """Results come in the order of `parts`, so sums over them never depend on the threads.

    Parts wait their turn for a core, unless they are `brief` or the work is urgent.
    """
    progress.check()
    if len(parts) < 2:
        return [work(part) for part in parts]
    pool = ThreadPoolExecutor(THREADS, thread_name_prefix="exposure")
    try:
        results = []
        for result in pool.map(
            work if brief or progress.is_urgent else partial(_on_a_core, work, progress), parts
        ):
            results.append(result)
            progress.check()
        return results
    finally:
        pool.shutdown(cancel_futures=True)


def _on_a_core(work: Callable[[T], R], progress: Progress, part: T) -> R:
    with _queue:  # Or the thread that frees a core would take it straight back.
        _cores.acquire()
    try:
        progress.check()
        return work(part)
    finally:
        _cores.release()
