"""The planner's choices for the reach and frequency models."""

from dataclasses import dataclass
from enum import StrEnum


class Model(StrEnum):
    CORR = "corr"
    FULL = "full"


@dataclass(frozen=True)
class Overlap:
    """A pasted figure for two vehicle ids that stands in for the counted one.

    `value` is their correlation or, with `is_duplication`, the share of the universe that reads both.
    """

    first: str
    second: str
    value: float
    is_duplication: bool = False


@dataclass(frozen=True)
class ReachSettings:
    """`segments` are question names or rules, crossed into the cells in which the model is fitted.

    `persistence` is γ; None leaves it to the model. `assumed_repeat` is the κ of a vehicle for which
    neither the survey nor the planner gives one.
    """

    segments: tuple[str, ...] = ()
    fixed_segments: bool = False
    paper_parameters: bool = False
    persistence: float | None = None
    assumed_repeat: float = 0.5
    overlaps: tuple[Overlap, ...] = ()
