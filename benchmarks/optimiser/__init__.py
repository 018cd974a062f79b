"""The optimiser against exhaustive search, HiGHS, the clock and held-out readers."""

from benchmarks.optimiser import counted, held_out, large, small
from mediaplanner.optimiser.solve import warm_up

PARTS = {"small": small, "counted": counted, "large": large, "held-out": held_out}


def main(parts: tuple[str, ...] = tuple(PARTS), long: bool = False) -> None:
    """With `long`, there are more problems, and HiGHS has time to prove the larger ones."""
    warm_up()
    for part in parts:
        PARTS[part].report(long)
