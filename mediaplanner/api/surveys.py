"""Reading a survey from a file or a DataFrame."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

import pandas as pd

from mediaplanner.api.checks import one_or_several
from mediaplanner.api.import_questions import asking, questions_error, with_answers
from mediaplanner.api.paths import path_from
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.import_answers import amended, convert
from mediaplanner.domain.recipe import Coding, ColumnRole, Recipe
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.sheets import read_grid
from mediaplanner.importers.sheets.dataframes import grid_of_frame
from mediaplanner.importers.surveys.interpretation import interpret_survey
from mediaplanner.importers.surveys.sources import grid_for, survey_name
from mediaplanner.storage.recipes import load_recipe, recipe_of


def read_survey(
    source: str | PathLike[str] | pd.DataFrame,
    *,
    weight: str | None = None,
    vehicles: str | Iterable[str] | None = None,
    issues: int | Mapping[str, int] | None = None,
    volumes: str | Iterable[str] | None = None,
    repeat: float | Mapping[str, float] | None = None,
    universe: float | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    recipe: Recipe | Mapping[str, Any] | Survey | str | PathLike[str] | list[Any] | None = None,
) -> Survey:
    """Read a survey, proposing whatever is left out as the Data panel does.

    `vehicles` are names or * patterns. `issues` (the F of k-of-F columns) and `repeat` (the repeat
    correlation) are one number, or a dict by vehicle. `weight=""` reads the survey unweighted.
    `volumes` are the names or patterns of vehicles whose columns count visits, minutes or the like.
    Anything ambiguous raises InputError with the cell and the `recipe` that settles it.
    What was assumed or left out is in the survey's `notes`.
    """
    given = {
        "weight": weight,
        "vehicles": vehicles,
        "universe": universe,
        "sheet": sheet,
        "encoding": encoding,
    }
    explicit = amended(Recipe(), {name: value for name, value in given.items() if value is not None})
    choices = _with_arguments(_recipe(recipe), explicit)
    for setting, value, kind in (("issues", issues, int), ("repeat", repeat, float)):
        by_vehicle = (
            value if isinstance(value, Mapping | pd.Series) else {} if value is None else {"*": value}
        )
        for name, own in by_vehicle.items():
            choices = choices.with_rule(
                (convert(name, str, setting),), **{setting: convert(own, kind, setting)}
            )
    if volumes is not None:
        columns = tuple(convert(name, str, "volumes") for name in one_or_several(volumes))
        choices = choices.with_rule(columns, role=ColumnRole.VEHICLE, coding=Coding.VOLUME)
    if isinstance(source, pd.DataFrame):
        grid, name = grid_of_frame(source), "Survey"
    elif isinstance(source, str | PathLike):
        path = path_from(source)
        read = partial(read_grid, path, encoding=choices.encoding)
        with asking("recipe", recipe):
            grid, name = grid_for(Recipe(sheet) if sheet else choices, read), survey_name(path)
    else:
        raise InputError(
            f"A survey is read from a file's path or a DataFrame, not from {type(source).__name__}."
        )
    draft = interpret_survey(grid, choices, name)
    if draft.survey is None:
        raise questions_error(draft.ambiguities, "recipe", recipe)
    changes = (f"Since the recipe was made: {change}" for change in draft.changes)
    return replace(draft.survey, notes=(*draft.survey.notes, *changes))


def _recipe(recipe: object) -> Recipe:
    if recipe is None or isinstance(recipe, Recipe):
        return recipe or Recipe()
    if isinstance(recipe, list) and recipe:
        return with_answers(_recipe(recipe[0]), recipe[1:], "recipe")
    if isinstance(recipe, Survey):
        return recipe_of(recipe)
    if isinstance(recipe, Mapping):
        return amended(Recipe(), recipe)
    if isinstance(recipe, str | PathLike):
        return load_recipe(path_from(recipe))
    raise InputError("A recipe is a dict, an earlier survey, or the path of a saved recipe.")


def _with_arguments(recipe: Recipe, explicit: Recipe) -> Recipe:
    """Override the recipe with the arguments. `vehicles` also overrides the roles that its rules give."""
    given = {
        name: getattr(explicit, name) for name in ("weight", "vehicles", "universe", "sheet", "encoding")
    }
    recipe = replace(recipe, **{name: value for name, value in given.items() if value is not None})
    if explicit.vehicles is None:
        return recipe
    rules = (replace(rule, role=None) if rule.role is ColumnRole.VEHICLE else rule for rule in recipe.rules)
    # A list of titles stays one, and a column that an answer has made a plain question stays that.
    settled = {name for rule in recipe.rules if rule.role is ColumnRole.TITLES for name in rule.columns}
    if not recipe.known:
        settled |= {
            name for rule in recipe.rules if rule.role is ColumnRole.DEMOGRAPHIC for name in rule.columns
        }
    named = tuple(name for name in explicit.vehicles if "*" not in name and name not in settled)
    return replace(recipe, rules=tuple(rules)).with_rule(named, role=ColumnRole.VEHICLE)
