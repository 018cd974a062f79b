"""Answers to an import's questions, as plain dicts.

A button in the window and a script's `recipe=` or `mapping=` give the same dict, so both have one effect.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import StrEnum
from numbers import Real
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.recipe import AnswerValue, ColumnRule, Recipe
from mediaplanner.domain.sheet_mapping import RowRule, SheetMapping, TableMapping

ImportAnswer = Mapping[str, Any]
Choices = TypeVar("Choices", Recipe, SheetMapping)

_KINDS = {str: "text", int: "a whole number", float: "a number", bool: "True or False"}


def amended(base: Choices, answer: ImportAnswer) -> Choices:
    """Apply an answer to a recipe or a mapping.

    Its keys are their fields. Those that list columns, rows or cells are added to, and the rest are replaced.
    In a recipe, "columns" maps a name, a pattern or a tuple of them to a role or to the fields of a rule.
    """
    given: dict[str, Any] = dict(answer)
    if isinstance(base, Recipe):
        columns = given.pop("columns", {})
        if not isinstance(columns, Mapping):
            raise InputError('In a recipe, "columns" must be a dict, such as {"TV: *": {"issues": 4}}.')
        given["rules"] = [*convert(given.get("rules", ()), tuple[ColumnRule, ...], "rules")] + [
            {**(rule if isinstance(rule, Mapping) else {"role": rule}), "columns": name}
            for name, rule in columns.items()
        ]
    new = convert(given, type(base), "recipe")
    changes = {key: getattr(new, key) for key in given}
    for key in changes.keys() & {"rules", "rows", "columns", "cells", "matches", "texts", "parts"}:
        changes[key] = getattr(base, key) + changes[key]
    return replace(base, **changes)


def merged(earlier: ImportAnswer, later: ImportAnswer) -> dict[Any, Any]:
    """Combine two answers into one dict that has the effect of both, in that order."""
    both = {key: value for key, value in earlier.items() if key not in later}
    for key, value in later.items():
        old = earlier.get(key)
        if isinstance(old, str) and isinstance(value, Mapping):
            old = {"role": old}
        both[key] = merged(old, value) if isinstance(old, Mapping) and isinstance(value, Mapping) else value
    return both


def convert(value: Any, kind: Any, name: str) -> Any:
    """Convert a plain value to the type that is declared for it, or raise an error that names it."""
    if get_origin(kind) is UnionType:
        return None if value is None else convert(value, get_args(kind)[0], name)
    if get_origin(kind) is tuple:
        return _sequence(value, get_args(kind), name)
    if is_dataclass(kind) and isinstance(kind, type):
        return value if isinstance(value, kind) else _record(value, kind, name)
    if issubclass(kind, StrEnum):
        if value not in list(kind):
            raise InputError(f'"{name}" must be one of {", ".join(kind)}, not {value!r}.')
        return kind(value)
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if (kind is float and is_number) or (kind is int and is_number and float(value).is_integer()):
        return kind(value)
    if kind in (str, bool) and isinstance(value, kind):
        return kind(value)
    raise InputError(f'"{name}" must be {_KINDS[kind]}, not {value!r}.')


def _sequence(value: Any, kinds: tuple[Any, ...], name: str) -> tuple[Any, ...]:
    if isinstance(value, Mapping) and kinds[0] is AnswerValue:
        value = [
            {"label": str(label), "value": int(means) if isinstance(means, bool) else means}
            for label, means in value.items()
        ]
    elif isinstance(value, Mapping) and kinds[0] is RowRule:
        value = [{"row": row, "meaning": meaning} for row, meaning in value.items()]
    elif isinstance(value, Mapping) and kinds[0] is TableMapping:
        value = [{**own, "sheet": part} if isinstance(own, Mapping) else own for part, own in value.items()]
    elif isinstance(value, Mapping) and get_origin(kinds[0]) is tuple:
        value = list(value.items())
    elif isinstance(value, str):
        value = [value]
    if not hasattr(value, "__iter__") or (kinds[-1] is not ... and len(value) != len(kinds)):
        raise InputError(f'"{name}" must be a list, not {value!r}.')
    return tuple(convert(item, kinds[0], name) for item in value)


def _record(value: Any, kind: type, name: str) -> Any:
    if not isinstance(value, Mapping):
        raise InputError(f'"{name}" must be a dict, not {value!r}.')
    hints = get_type_hints(kind)
    for key in value.keys() - hints.keys():
        raise unknown_name_error("setting", str(key), (field.name for field in fields(kind)))
    try:
        return kind(**{key: convert(item, hints[key], key) for key, item in value.items()})
    except TypeError:
        raise InputError(f'Each entry of "{name}" needs {" and ".join(list(hints)[:2])}.') from None
