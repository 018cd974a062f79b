"""Grids and typed numbers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mediaplanner.files.sheets import Cells, grid_from_text, parse_numbers, separated


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=12),
    st.sampled_from([("", "."), (",", "."), (".", ","), (" ", ","), ("\u00a0", ","), ("'", "."), ("", ",")]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}", " {} "]),
)
def test_numbers_in_any_locale(cents, marks, form):
    typed = [
        form.format(f"{n / 100:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})) for n in cents
    ]
    assert parse_numbers(Cells.of(typed)).values.tolist() == [n / 100 for n in cents]


def test_prices():
    prices = parse_numbers(Cells.of(["$115,962", "-", "", "on request", 950, "(5)"]), money=True)
    assert prices.values == pytest.approx([115_962, np.nan, np.nan, np.nan, 950, -5], nan_ok=True)
    assert (prices.bad.tolist(), prices.currency) == ([False, False, False, True, False, False], "$")
    assert parse_numbers(Cells.of(["115.962 €", "80,-"])).values.tolist() == [115_962, 80]


def test_a_cell_with_the_other_mark_is_no_number():
    assert parse_numbers(Cells.of(["0.5", "1.25", "1,5", "1,2,3"])).bad.tolist() == [False, False, True, True]


def test_clipboard_text():
    grid = grid_from_text('Title\tPrice\r\n"Home,\nGarden"\t1,5\r\n')
    assert [grid.row(row) for row in range(grid.height)] == [["Title", "Price"], ["Home,\nGarden", "1,5"]]


def test_a_column_is_the_same_across_chunks(monkeypatch):
    monkeypatch.setattr(separated, "CHUNK_CELLS", 1)
    values = np.random.default_rng(0).random(3500).round(6)
    cells = [f"{value:.6f}" for value in values]
    cells[1500], cells[3400] = "n/a", ""
    values[[1500, 3400]] = np.nan
    grid = grid_from_text("id,p\n" + "\n".join(f"{n + 1000},{cell}" for n, cell in enumerate(cells)))
    assert parse_numbers(grid.columns[1]).values[1:] == pytest.approx(values, nan_ok=True, rel=1e-15)
    assert parse_numbers(grid.columns[0]).values[1:].tolist() == list(range(1000, 4500))


def test_a_point_for_thousands_survives_past_the_first_rows():
    grid = grid_from_text("title;price\n" + "a;950\n" * 70 + "b;6.900\n" * 70)
    assert set(parse_numbers(grid.columns[1], money=True).values[1:]) == {950, 6900}
