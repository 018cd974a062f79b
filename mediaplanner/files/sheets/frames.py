"""pandas tables as grids."""

from typing import Any

import numpy as np
import pandas as pd

from mediaplanner.files.sheets.cells import Cells, Grid, Heading, check_size


def cells_of_series(series: "pd.Series[Any]") -> Cells:
    is_plain = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
    codes, distinct = pd.factorize(series.to_numpy(dtype=None if is_plain else object))
    if not is_plain:
        return Cells.of(distinct, codes)
    if distinct.dtype.kind != "f" and np.abs(distinct).max(initial=0) > 2**53:
        return Cells.of(map(str, distinct), codes)  # Long ids, which would run together as floats.
    return Cells.encode(codes, (), distinct.astype(np.float64))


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
