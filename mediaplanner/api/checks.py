"""The arguments that several functions take, checked in a script's terms."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from math import inf, isfinite
from numbers import Real
from typing import Any

import pandas as pd

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.target import EVERYBODY, Target
from mediaplanner.domain.vehicle import Vehicle


def number_from(value: object, what: str, least: float = -inf, most: float = inf) -> float:
    """`what` opens the message, as in "The budget"."""
    number = inf
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        with suppress(OverflowError):
            number = float(value)
    if not (isfinite(number) and least <= number <= most):
        bounds = f" from {least:g} to {most:g}" if most < inf else f" of {least:g} or more" * (least > -inf)
        raise InputError(f"{what} must be a number{bounds}, not {value!r}.")
    return number


def count_from(value: object, what: str, least: int = 0) -> int:
    number = number_from(value, what, least)
    if not number.is_integer():
        raise InputError(f"{what} must be a whole number, not {value!r}.")
    return int(number)


def items_from(given: object, what: str) -> list[tuple[Any, Any]]:
    if not isinstance(given, Mapping | pd.Series):
        raise InputError(f"{what} must be a dict or a Series by vehicle name, not {type(given).__name__}.")
    return list(given.items())


def by_vehicle(survey: Survey, given: object, what: str) -> dict[Vehicle, Any]:
    """A dict or Series by name, as a dict by vehicle in the same order."""
    found: dict[Vehicle, Any] = {}
    for name, value in items_from(given, what):
        if (vehicle := survey.vehicle(name)) in found:
            raise InputError(f'{what} must name "{vehicle.name}" only once.')
        found[vehicle] = value
    return found


def survey_from(survey: object) -> Survey:
    if not isinstance(survey, Survey):
        raise InputError(f"A survey from mp.read_survey is needed here, not {type(survey).__name__}.")
    return survey


def target_from(target: object) -> Target:
    """A rule, a project's Target, or None for everybody."""
    if isinstance(target, Target):
        return target
    if target is not None and not isinstance(target, str):
        raise InputError(f"A target is a rule such as '[Sex] = \"Female\"', not {type(target).__name__}.")
    return Target(target, target) if target and target.strip() else EVERYBODY


def model_from(model: object) -> Model:
    if not isinstance(model, str) or model not in list(Model):
        raise InputError(f'The model is "corr" or "full", not {model!r}.')
    return Model(model)
