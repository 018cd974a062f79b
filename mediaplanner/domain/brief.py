"""What the optimiser is asked for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Brief:
    min_frequency: int = 1
