"""Finding a rate card's header among its first rows."""

import re
from functools import reduce
from itertools import accumulate

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.importers.money import parse_amounts, shared_wording, without_wording
from mediaplanner.importers.rates.headings import RateRole, is_year, names_money, read_heading
from mediaplanner.importers.rates.qualifiers import is_plain
from mediaplanner.importers.sheets import CodedColumn, SheetGrid
from mediaplanner.importers.sheets.grid import column_letters

_HEADER_WITHIN = 40
_PLACING = re.compile(
    r"(?i)bleed|\b(horizontal|vertical|portrait|landscape|ro[pbms]|run|takeover|print|tv|radio)\b"
)


def find_header(grid: SheetGrid, mapping: SheetMapping) -> tuple[range, list[str]]:
    """Find the header's rows and the headings. Pasted rows may have none."""
    header = _proposed(grid)
    first = header.start if mapping.header_row is None else mapping.header_row - 1
    header = range(first, first + (mapping.header_rows or (1 if mapping.header_row else len(header))))
    if header.stop >= grid.height:
        raise InputError("There are no rows of vehicles and prices under the header.")
    rows = [grid.row(row) for row in header]
    return header, reduce(_stacked, rows) if rows else [""] * len(grid.columns)


def labels_of(headings: list[str]) -> list[str]:
    """Name each column by its heading, with its letter where that is blank or repeated."""
    labels: list[str] = []
    for position, text in enumerate(headings):
        written, letters = " ".join(text.split()), column_letters(position)
        labels.append(f"{written} ({letters})" if written in labels else written or f"Column {letters}")
    return labels


def rival_prices(grid: SheetGrid, header: range) -> dict[str, list[int]]:
    """Find the columns, by unit, for which one header row names the unit and the other a kind of price."""
    if len(header) != 2:
        return {}
    upper, lower = map(grid.row, header)
    kinds: dict[str, dict[int, str]] = {}
    for position, (over, under) in enumerate(zip(accumulate(upper, _carried), lower, strict=True)):
        kind, size = sorted(map(read_heading, (over, under)), key=lambda heading: heading.is_sized)
        is_price = under and read_heading(f"{over} {under}").role is RateRole.PRICE
        if is_price and size.is_sized and not kind.is_sized and not re.search(r"\d", kind.unit):
            kinds.setdefault(size.unit, {})[position] = kind.text
    return {unit: list(own) for unit, own in kinds.items() if _are_kinds_of_price(list(own.values()))}


def _are_kinds_of_price(texts: list[str]) -> bool:
    """Whether headings tell prices apart, and not shapes or positions as "Bleed" does."""
    headings = list(map(read_heading, texts))
    if len({heading.unit for heading in headings}) < 2 or any(map(_PLACING.search, texts)):
        return False
    return any(map(names_money, headings)) or all(is_plain(h.unit) for h in headings)


def is_header(cells: list[str]) -> bool:
    """Whether a row is made of a rate card's headings."""
    return sum(map(bool, cells)) > 1 and not has_figures(cells) and _evidence(cells) > 1


def _proposed(grid: SheetGrid) -> range:
    tops = (column.take(slice(_HEADER_WITHIN)) for column in grid.columns)
    columns = (without_wording(top, shared_wording(top)).all_texts() for top in tops)
    rows = list(map(list, zip(*columns, strict=True)))
    wide = [row for row, cells in enumerate(rows) if sum(map(bool, cells)) > 1]
    worded = [row for row in wide if not has_figures(rows[row])]
    first_figures = next((row for row in wide if row not in worded), 0)
    headers = [row for row in worded if _evidence(rows[row]) > 1]
    if headers and (end := next((row for row in wide if row > headers[0] and row not in worded), None)):
        worded = [row for row in worded if row < end]  # A later header begins another table.
    best = max(worded, key=lambda row: (_evidence(rows[row]), sum(map(bool, rows[row]))), default=None)
    if best is None or _evidence(rows[best]) < 2:
        best = max((row for row in worded if row < first_figures), default=None)
    if best is None:
        return range(first_figures, first_figures)
    for upper in (best, best - 1):
        if upper in worded and upper + 1 in worded and _belong_together(rows[upper], rows[upper + 1]):
            return range(upper, upper + 2)
    return range(best, best + 1)


def has_figures(cells: list[str]) -> bool:
    """Whether a row holds amounts. A year is one after a name such as "Vogue", but not after "Title"."""
    first = next(filter(None, cells))
    may_head = is_year(first) or read_heading(first).role
    figures = CodedColumn.of(cell for cell in cells if not (may_head and is_year(cell)))
    return bool(np.isfinite(parse_amounts(figures).values).any())


def _evidence(cells: list[str]) -> int:
    """Count the different things that a row's cells would be headings for."""
    headings = map(read_heading, filter(None, cells))
    return len({(h.role, h.unit if h.role is RateRole.PRICE else "") for h in headings if h.role})


def _belong_together(upper: list[str], lower: list[str]) -> bool:
    """Whether the upper row is merged over the lower, as "Price" is over "Page" and "Half page"."""
    left = min(position for position, pair in enumerate(zip(upper, lower, strict=True)) if any(pair))
    over = [cell for cell in upper[left + 1 :] if cell]
    is_vocabulary = all(is_year(cell) or read_heading(cell).role for cell in over)
    under = list(filter(None, lower))
    tells_apart = len(set(under)) < len(under)
    return not (upper[left] and lower[left]) and (is_vocabulary or tells_apart)


def _carried(before: str, cell: str) -> str:
    return cell or before


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    spread = accumulate(upper, _carried)
    return [
        f"{over} {under}".strip() if under else own
        for own, over, under in zip(upper, spread, lower, strict=True)
    ]
