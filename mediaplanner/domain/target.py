"""Named groups of people and of vehicles."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    """A group of people as a rule (see `domain.rules`), so that it applies to any wave.

    Outcomes are described the same way. The empty rule is everybody.
    """

    name: str
    rule: str = ""


EVERYBODY = Target("All respondents")


@dataclass(frozen=True)
class VehicleList:
    name: str
    vehicles: tuple[str, ...]
