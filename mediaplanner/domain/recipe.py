"""The answers to everything that an import can ask, kept so that the next wave can reuse them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    sheet: str | None = None
    weight: str | None = None
