"""What the crosstab shows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CrosstabSettings:
    targets: tuple[str, ...] = ()
