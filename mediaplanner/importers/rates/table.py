"""A rate card's rows and columns once they have meanings, and how a question points at one of its cells."""

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, filterfalse

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.price_basis import is_per_insertion
from mediaplanner.domain.ratecard import VolumeDiscount
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import parse_amounts, shared_wording, without_wording
from mediaplanner.importers.rates.headings import RateHeading, RateRole, read_heading
from mediaplanner.importers.review import Ambiguity, Cell, Resolution
from mediaplanner.importers.sheets import CodedColumn, ParsedNumbers
from mediaplanner.importers.sheets.grid import cell_name

PRICES, TITLE, NOTE, COMMISSION, DISCOUNT = "prices", "title", "note", "commission", "discount"
SURCHARGE, TAX, THOUSANDS = "surcharge", "tax", "thousands"
BASIS, VOLUME, TABLE, UNIT, SECTION = "basis", "volume", "table", "unit", "section"
ROW_MEANINGS = {
    PRICES: "Prices",
    TITLE: "Vehicle of the rows below",
    UNIT: "Unit of the vehicle above",
    SECTION: "Unit of the rows below",
    TABLE: "Header of another table",
    NOTE: "Note on the prices",
    COMMISSION: "Commission on all",
    DISCOUNT: "Discount on all",
    SURCHARGE: "Surcharge on all",
    TAX: "Tax included in all",
    THOUSANDS: "Scales all prices",
    BASIS: "CPM or CPP for all",
    VOLUME: "Volume discount on all",
    UNUSED: "Not used",
}
_ANY_SIZE = 'For another size, give the words a meaning such as "x 250" under "texts".'
_OF_FIGURES = (None, RateRole.PRICE, RateRole.MULTIPLIER, RateRole.INDEX, RateRole.TENTHS)


@dataclass(frozen=True, eq=False)
class RateColumn:
    """A column below the header. `position` counts from column A; `label` is its heading, made unique."""

    heading: RateHeading
    position: int
    label: str
    cells: CodedColumn

    @cached_property
    def texts(self) -> list[str]:
        return self.cells.all_texts()

    @cached_property
    def on_other_basis(self) -> set[str]:
        """The texts that name a CPM, a cost per point or the like."""
        return set(filterfalse(is_per_insertion, self.cells.texts))

    @cached_property
    def parsed(self) -> ParsedNumbers:
        return parse_amounts(without_wording(self.cells, self.wording))

    @cached_property
    def wording(self) -> str:
        """The words that are not understood and that come with most of the figures, such as "TL"."""
        wording = shared_wording(self.cells) if self.heading.role in _OF_FIGURES else ""
        return "" if wording and read_heading(f"30 {wording}").is_sized else wording

    @cached_property
    def amounts(self) -> Floats:
        """The number in each row, or NaN."""
        return self.parsed.values

    @cached_property
    def unreadable(self) -> Bools:
        """The rows that hold something other than a number, a blank or a dash."""
        return self.parsed.bad

    @property
    def first(self) -> list[int]:
        """The first filled row, for a question to point at."""
        return [int((self.cells.codes != 0).argmax())]

    def written(self, amount: float) -> str:
        """Write an amount so that it is read alike among the column's other cells."""
        return f"{amount:.4f}".removesuffix(".0000").replace(".", self.parsed.decimal)

    @property
    def is_worded(self) -> bool:
        return bool(self.unreadable.sum() > np.count_nonzero(self.cells.codes) / 2)


@dataclass(frozen=True, eq=False)
class RateLayout:
    """The rows of a card that name a vehicle, and its columns.

    `rows` count from 0 in the sheet, and `names` are their vehicles as the file writes them. With
    `titles_across`, the headings are the vehicles instead. `remarks` are the other lines, by row, and `given`
    the meanings that the planner gave to rows. `titles` are the rows that name the vehicle of those below.
    `bases` has the words that make a price a CPM or a cost per point, by its place among the `rows`.
    `meant` has the meanings that the planner gave to words, and `shown` the text that cells' formats add.
    `steps` are the volume discounts that lines outside the table give on every price. `sections` are
    the headings, by row, of the blocks within one vehicle's prices. `set_aside` are the lines that an answer
    took out of the `remarks`, which may still name the currency.
    """

    header: range
    rows: tuple[int, ...]
    names: tuple[str, ...]
    fields: tuple[RateColumn, ...]
    remarks: Mapping[int, str]
    given: Mapping[int, str]
    titles: tuple[int, ...] = ()
    titles_across: bool = False
    sections: Mapping[int, str] = dataclasses.field(default_factory=dict)
    set_aside: Mapping[int, str] = dataclasses.field(default_factory=dict)
    bases: Mapping[int, str] = dataclasses.field(default_factory=dict)
    meant: Mapping[str, str] = dataclasses.field(default_factory=dict)
    shown: Mapping[Cell, str] = dataclasses.field(default_factory=dict)
    steps: tuple[VolumeDiscount, ...] = ()

    @cached_property
    def prices(self) -> list[RateColumn]:
        """The columns that could hold prices, or volume discounts under a heading such as "3x"."""
        return list(filter(_may_hold_prices, self.fields))

    def with_fields(self, changed: Mapping[RateColumn, RateColumn]) -> "RateLayout":
        return dataclasses.replace(self, fields=tuple(changed.get(field, field) for field in self.fields))

    def having(self, role: RateRole | None) -> list[RateColumn]:
        return [field for field in self.fields if field.heading.role is role]

    def texts(self, role: RateRole) -> list[str]:
        """Return each row's cells in this role, as "Page Back cover" from a size and a position."""
        columns = [field.texts for field in self.having(role)] or [[""] * len(self.rows)]
        return [" ".join(filter(None, cells)) for cells in zip(*columns, strict=True)]

    def rows_with(self, prices: Sequence[RateColumn], texts: Sequence[str], telling: set[str]) -> list[int]:
        """List the priced rows that have one of some texts to which the planner has given no meaning."""
        rows = (row for row, text in enumerate(texts) if text in telling and text not in self.meant)
        return [row for row in rows if any(field.amounts[row] > 0 for field in prices)]

    def section_of(self, row: int) -> str:
        """Return the heading of the section that a row of the sheet is in, if any."""
        return next((text for at, text in reversed(list(self.sections.items())) if at < row), "")

    def is_among_prices(self, row: int) -> bool:
        """Whether a row of the sheet has prices both above and below it."""
        return bool(self.priced_rows) and self.priced_rows[0] < row < self.priced_rows[-1]

    @cached_property
    def priced_rows(self) -> list[int]:
        return list(compress(self.rows, np.any([f.amounts > 0 for f in self.prices], axis=0).reshape(-1)))

    def question(
        self, field: RateColumn, rows: Sequence[int], message: str, *choices: Resolution
    ) -> Ambiguity:
        """Ask about some cells of a column. {} in the message stands for the first few, with their text."""
        places = [f'{cell_name(self.rows[row], field.position)} ("{field.texts[row]}")' for row in rows]
        cells = tuple((self.rows[row], field.position) for row in rows)
        meanings = (meant for choice in choices for meant in choice.answer.get("texts", {}).values())
        hint = _ANY_SIZE if any(meant.startswith("x") for meant in meanings) else ""
        return Ambiguity(message.replace("{}", listed(places, 3), 1), choices, field.label, cells, hint)

    def read_as(self, label: str, field: RateColumn, texts: Mapping[int, str]) -> Resolution:
        """Make the answer that reads other text in some cells of a column."""
        cells = {cell_name(self.rows[row], field.position): text for row, text in texts.items()}
        return Resolution(label, {"cells": cells})

    def keep(self, label: str, rows: Sequence[int]) -> Resolution:
        return rows_are(label, (self.rows[row] for row in rows), PRICES)

    def leave_out(self, rows: Sequence[int], label: str = "Leave them out") -> Resolution:
        return rows_are(label, (self.rows[row] for row in rows))


def rows_are(label: str, rows: Iterable[int], meant: str = UNUSED) -> Resolution:
    """Make the answer that gives rows of the sheet a meaning."""
    return Resolution(label, {"rows": {row + 1: meant for row in rows}})


def meaning(label: str, roles: Mapping[RateColumn, RateRole]) -> Resolution:
    """Make the answer that gives columns their roles."""
    return Resolution(label, {"columns": {field.label: role.value for field, role in roles.items()}})


def _may_hold_prices(field: RateColumn) -> bool:
    role, texts = field.heading.role, field.cells.texts
    shares = [text for text in texts if "%" in text]
    if role is RateRole.PRICE and shares and np.any(field.amounts > 100):
        shares = [text for text in shares if not text.startswith("+")]  # Supplements to the prices.
    if field.heading.times == 1 and not field.heading.is_given and 2 * len(shares) >= len(texts) - 1 > 0:
        return False
    if role is RateRole.PRICE:
        has_digits = np.isfinite(field.amounts).any() or any(re.search(r"\d{2}", text) for text in texts)
        return field.heading.is_given or bool(has_digits)
    return role is None and not field.is_worded and bool(np.isfinite(field.amounts).any())
