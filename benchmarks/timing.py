"""Timing and printing, alike in every benchmark."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from time import perf_counter


def seconds(
    work: Callable[[], object], repeats: int = 5, before: Callable[[], object] = lambda: None
) -> float:
    """The median of `repeats` runs. `before` runs untimed ahead of each, to empty a cache."""
    times = []
    for _ in range(repeats):
        before()
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def duration(time: float) -> str:
    return f"{time:.2f} s" if time >= 1 else f"{time * 1000:.{0 if time >= 0.01 else 1}f} ms"


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time as the rows are measured."""
    print(f"\n## {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
