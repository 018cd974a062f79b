"""How the results of a plan are presented."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ResultSettings:
    """`threshold` is the number of exposures from which reach counts as effective."""

    threshold: int = 3
