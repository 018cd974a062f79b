"""A survey file's grid, and the name that its survey starts with."""

from collections.abc import Callable
from pathlib import Path

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.recipe import Recipe
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.sheets.grid import ALL_SHEETS
from mediaplanner.importers.sheets.related_sheets import joined_sheets


def grid_for(recipe: Recipe, read_sheet: Callable[[str | None], SheetGrid]) -> SheetGrid:
    """Read the recipe's sheet or sheets. If an earlier wave's sheet is gone, the largest is read."""
    if recipe.sheet == ALL_SHEETS:
        return joined_sheets(read_sheet(None), read_sheet)
    try:
        return read_sheet(recipe.sheet)
    except InputError:
        if recipe.sheet is None or not recipe.known:
            raise
    return read_sheet(None)


def survey_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem
