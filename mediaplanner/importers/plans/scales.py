"""Questions about a plan's scales: an unknown unit of money, and an M that may be a thousand."""

import re
from collections.abc import Mapping, Sequence

from mediaplanner.domain.import_answers import ImportAnswer
from mediaplanner.domain.plan import LineKind
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.locales import scale_words
from mediaplanner.importers.money import currency_in, split_currency
from mediaplanner.importers.plans.cells import PlanCells, texts_as
from mediaplanner.importers.plans.meanings import AMOUNTS, SPEND, cost_periods, is_plain_heading, scale_of
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.table_reader import ReadTable
from mediaplanner.importers.plans.worded_cells import worded_quantity
from mediaplanner.importers.review import Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_M = re.compile(r"(?i)(?<![^\W\d])m\b")
_MM = re.compile(r"(?<![^\W\d])MM\b")
_MOST_IMPRESSIONS = 3  # For each person in the universe, from one row.
_LARGE_COUNTRY = 50_000_000  # Stands in for a universe that the survey does not give.
_TOPIC = "(M)"


def check_money_units(cells: PlanCells, read: ReadTable) -> None:
    """Ask about a heading of money that has an unknown unit, as "Netto (tkr)" does."""
    for at, role in read.roles.by_column.items():
        label = read.table.labels[at]
        if role not in AMOUNTS or label in cells.said or cells.scale(label, SPEND) > 1:
            continue
        if (unit := _unknown_unit(label)) and (cell := read.table.heading_cell(cells.rows, at)):
            bare = " ".join(re.sub(r"[(),]", " ", label.replace(unit, " ")).split())
            choices = [
                Resolution(caption, {"cells": {cell_name(*cell): text}, "columns": {text: role.value}})
                for caption, text in (("Thousands", f"{bare} (000)"), ("Millions", f"{bare} (in millions)"))
            ]
            problem = f'does "{unit}" in "{label}" say that the money is in thousands or millions?'
            cells.ask(cell, problem, *choices, texts_as("It is as written", [label], UNUSED))


def check_letter_m(cells: PlanCells, reads: Sequence[ReadTable], universe: float | None) -> None:
    """Ask whether M is a thousand, if the sheet also has MM, or a million is too much for the universe."""
    if _TOPIC in cells.said:
        return
    lines = {line.row: line for read in reads for line in read.rows}
    texts = {(row, at): text for row, own in enumerate(cells.rows) for at, text in enumerate(own) if text}
    single = {cell: text for cell, text in texts.items() if _M.search(text) and _is_million(cells, cell)}
    if not single:
        return
    double = {
        cell: text for cell, text in texts.items() if _MM.search(text) and _is_amount(_MM.sub("M", text))
    }
    is_headed, marked = any(scale_of(text) > 1 for text in single.values()), {row for row, _ in single}
    people = universe or _LARGE_COUNTRY
    if double:
        reason = f'the sheet also has "{next(iter(double.values()))}"'
    elif any(_is_too_much(line, people) for line in lines.values() if is_headed or line.row in marked):
        reason = f"a million would be very much for {people:,.0f} people"
    else:
        return
    millions = {cell: _MM.sub("M", text) for cell, text in double.items()}
    thousands = {cell: _M.sub("k", text) for cell, text in single.items()}
    first, *others = single
    answers = {"A thousand": millions | thousands, "A million": millions}
    choices = (Resolution(label, _rewritten(reads, typed)) for label, typed in answers.items())
    problem = f'is the M in "{single[first]}" a thousand? It may be, as {reason}.'
    cells.ask(first, problem, *choices, also=others)


def _unknown_unit(label: str) -> str:
    """Find a short remark in a heading's brackets that is not understood, or a word that may be a scale."""
    for word in re.findall(r"[^\W\d]{3,}", label):
        if word.casefold() in scale_words() or (word[0] in "tkmTKM" and currency_in(f"1 {word[1:]}")):
            return str(word)
    remark = re.search(r"\(([^()]*)\)$", label)
    if not remark or is_plain_heading(label) or cost_periods(label) or remark[1].startswith("column "):
        return ""
    is_short = len(split_currency(remark[1])[1].split()) <= 2
    return remark[1] if is_short and not re.match(r"(?i)each\b|per ", remark[1]) else ""


def _is_million(cells: PlanCells, cell: Cell) -> bool:
    text = cells.text(*cell)
    return scale_of(text) == 1e6 or cells.number(*cell) is not None or worded_quantity(text) is not None


def _is_amount(text: str) -> bool:
    return scale_of(text) == 1e6 or bool(re.fullmatch(r"\W*[\d.,]+ ?M\W*", text) or worded_quantity(text))


def _is_too_much(line: PlanRow, universe: float) -> bool:
    money = line.money.net or sum(each.amount or 0 for each in line.purchases)
    return money > universe or (
        line.kind is LineKind.IMPRESSIONS and line.quantity > _MOST_IMPRESSIONS * universe
    )


def _rewritten(reads: Sequence[ReadTable], texts: Mapping[Cell, str]) -> ImportAnswer:
    """Make the answer that reads other texts in some cells. A heading among them keeps its meaning."""
    columns = {
        text: read.roles.by_column[at].value
        for read in reads
        for (row, at), text in texts.items()
        if row in read.table.header and at in read.roles.by_column
    }
    cells = {cell_name(*cell): text for cell, text in texts.items()}
    return {"cells": cells, "columns": columns, "texts": {_TOPIC: UNUSED}}
