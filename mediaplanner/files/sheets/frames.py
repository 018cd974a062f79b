"""pandas tables as grids."""

from typing import Any

import numpy as np
import pandas as pd

from mediaplanner.files.sheets.cells import Cells, Grid, Heading, check_size


def cells_of_series(series: "pd.Series[Any]") -> Cells:
    if isinstance(series.dtype, pd.CategoricalDtype):
        categorical: Any = series.array
        codes, distinct = categorical.codes, categorical.categories
    else:
        codes, distinct = pd.factorize(series)
    if distinct.dtype.kind in "iuf":
        return Cells.encode(codes, (), distinct.to_numpy(dtype=np.float64))
    if distinct.inferred_type == "string":
        return Cells.encode(codes, distinct.tolist(), np.empty(0))
    return Cells.of(distinct.tolist(), codes)


def grid_of_frame(frame: pd.DataFrame) -> Grid:
    """Two levels of column names are a question and its option."""
    check_size(*frame.shape)
    headings = tuple(
        Heading(str(name[-1]), question=str(name[0])) if isinstance(name, tuple) else Heading(str(name))
        for name in frame.columns.tolist()
    )
    return Grid(tuple(cells_of_series(_hashable(series)) for _, series in frame.items()), headings=headings)


def _hashable(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """A list of titles in a cell becomes the text that a file would hold."""
    if series.dtype != object:
        return series
    return series.map(lambda cell: "; ".join(map(str, cell)) if isinstance(cell, list | set | dict) else cell)
