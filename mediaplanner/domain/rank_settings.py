"""The planner's choices for estimating intrinsic probabilities."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RankSettings:
    causes: tuple[str, ...] = ()
    bootstrap: int = 200
    seed: int = 0
