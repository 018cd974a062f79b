"""A survey file's grid, and the name that its survey starts with."""

from pathlib import Path

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.recipe import Recipe
from mediaplanner.files.sheets import Grid, read_grid


def grid_for(path: Path, recipe: Recipe, progress: Progress = SILENT) -> Grid:
    """Last year's recipe may name last year's sheet; the data sheet is then proposed afresh."""
    try:
        return read_grid(path, recipe.sheet, progress)
    except InputError:
        if recipe.sheet is None or not recipe.known:
            raise
    return read_grid(path, None, progress)


def survey_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem
