"""A rate card's layout as meanings for the rows and columns of its sheet, with what is not used."""

from collections.abc import Mapping, Sequence

from mediaplanner.domain.price_basis import states_basis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.rates.entries import checking_columns
from mediaplanner.importers.rates.factors import PRICES_IN, factor_of
from mediaplanner.importers.rates.headings import RateRole
from mediaplanner.importers.rates.prices import own_role, price_columns
from mediaplanner.importers.rates.table import NOTE, PRICES, ROW_MEANINGS, TITLE, RateColumn, RateLayout
from mediaplanner.importers.review import Ambiguity, SheetReading, unused_parts
from mediaplanner.importers.sheets import SheetGrid


def reading_of(
    grid: SheetGrid,
    layout: RateLayout,
    chosen: Sequence[RateColumn],
    used: Mapping[int, str],
    asked: Sequence[Ambiguity],
) -> SheetReading:
    """Describe the sheet. `used` has the meanings of the rows that gave rates or terms."""
    spare = [field for field in price_columns(layout) if field not in chosen] if layout.prices else []
    checks = {other for field in chosen for other in checking_columns(layout, field, chosen)}
    factors = {text for text, meant in layout.meant.items() if factor_of(meant) != 1}
    columns = {}
    for field in layout.fields:
        role = field.heading.role or RateRole.NOT_A_PRICE
        if (
            field.heading.role in (None, RateRole.PRICE)
            and field not in layout.prices
            and (any(map(states_basis, field.on_other_basis)) or not factors.isdisjoint(field.cells.texts))
        ):
            columns[field.position] = field.label, "Basis of the price"
            continue
        if field in chosen or field in checks:
            role = own_role(field)
        elif field in spare or (role is RateRole.PRICE and field not in layout.prices):
            role = RateRole.NOT_A_PRICE
        elif role is RateRole.PRICE:
            role = RateRole.VOLUME
        columns[field.position] = field.label, role.value
    rows = {row: UNUSED for row in grid.filled_rows if row not in layout.header}
    rows |= {
        row: NOTE
        for row, text in layout.remarks.items()
        if PRICES_IN.search(text) and (currency_in(text) or "000" in text)
    }
    rows |= dict.fromkeys(layout.titles, TITLE) | dict(used)
    return SheetReading(
        grid,
        layout.header,
        columns,
        {row: rows.get(row, "") for row in range(grid.height) if rows.get(row) != PRICES},
        PRICES,
        {role.value: role.caption for role in RateRole},
        ROW_MEANINGS,
        tuple({ambiguity.message: ambiguity for ambiguity in asked}.values()),
        unused_parts(grid, columns, rows),
    )
