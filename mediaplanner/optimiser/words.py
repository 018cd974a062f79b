"""Limits in a planner's words."""

from collections.abc import Mapping, Sequence

from mediaplanner.domain.brief import Exclusion
from mediaplanner.domain.errors import InputError


def money(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def only_one_of(exclusion: Exclusion, names: Mapping[str, str]) -> str:
    """`names` are by vehicle id."""
    sides = ([f'"{names.get(vehicle, vehicle)}"' for vehicle in side] for side in exclusion.sets)
    return "only one of " + ", ".join(f"({', '.join(side)})" if side[1:] else side[0] for side in sides)


def count(number: int, noun: str = "insertion") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def must_buy(name: str, least: int) -> str:
    return f'at least {count(least)} in "{name}"'


def if_bought(least: int) -> str:
    return f"at least {count(least)} in any vehicle that is bought"


def clash(limits: Sequence[str]) -> InputError:
    """The error for limits that cannot all hold."""
    if len(limits) == 1:
        return InputError(f"This limit cannot hold: {limits[0]}. Loosen it.")
    return InputError(f"These limits cannot all hold: {'; '.join(limits)}. Loosen one of them.")
