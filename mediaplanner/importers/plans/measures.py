"""What a row's numbers count, and what an amount of spend buys."""

from collections.abc import Sequence
from itertools import chain

from mediaplanner.domain.line_kinds import PRICE_BASES
from mediaplanner.domain.plan import LineKind
from mediaplanner.domain.price_basis import states_basis
from mediaplanner.domain.vehicle import Interval, Vehicle
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.plans import meanings
from mediaplanner.importers.plans.cells import agrees, figure, row_as
from mediaplanner.importers.plans.meanings import (
    EVERY_ISSUE,
    FIGURES,
    IMPRESSIONS,
    INSERTIONS,
    ONE_EACH,
    PHASING,
    RATING_POINTS,
    SPEND,
    PlanRole,
    figures_named,
    scale_of,
    total_role,
)
from mediaplanner.importers.plans.purchases import Purchase, as_days, issues_in
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Resolution

_CLEARLY_IMPRESSIONS, _CLEARLY_POINTS = 250_000, 300
_MOST_UNSTATED, LEAST_MONEY = 2, 20


def measure_of(
    reader: RowReader, row: int, vehicle: Vehicle, written: Sequence[Purchase], meant: str
) -> tuple[str, float]:
    """Tell what a row counts, and what its numbers are multiplied by. Ask if nothing shows it."""
    cells, total = reader.cells, sum(each.quantity for each in written)
    caption = _own_caption(reader, row)

    def scaled(figures: str) -> tuple[str, float]:
        counted = SPEND if figures == ONE_EACH else figures
        headings = [text for text in (caption, reader.caption) if figures_named(text) == counted]
        return figures, cells.scale(max(headings, key=scale_of, default=""), counted)

    if meant in (*FIGURES, ONE_EACH):
        return scaled(meant)
    basis = reader.basis_figures(row)
    if not written:
        return basis or reader.card_figures(vehicle) or INSERTIONS, 1
    is_ticked = all(each.quantity == 1 for each in written)
    for figures in FIGURES:
        if (stated := reader.number(row, total_role(figures))) and basis in (
            "",
            figures,
            figures == SPEND and basis,
        ):
            may_be_thousands = figures == IMPRESSIONS and not is_ticked
            for scale in (1, 1000) if may_be_thousands else (1, scaled(figures)[1]):
                if agrees(stated / scale, total, len(written)):
                    return figures, scale
    if any(currency_in(cells.text(row, each.column)) for each in written):
        return scaled(SPEND)
    said = figures_named(caption) or reader.figures or basis or figures_named(reader.caption)
    is_vague = (
        said == SPEND
        and not (caption or reader.figures)
        and total < LEAST_MONEY * len(written)
        and scale_of(reader.caption) == 1
    )
    is_by_basis = said == basis and not (caption or reader.figures or figures_named(reader.caption) == basis)
    # A price basis does not say that the cells count in it: they may be spend.
    each_cell = total / len(written)
    is_unlike = each_cell < _CLEARLY_IMPRESSIONS if basis == IMPRESSIONS else each_cell > _CLEARLY_POINTS
    is_contradicted = is_by_basis and is_unlike and not reader.has(row, PlanRole.QUANTITY, PlanRole.COST)
    if said and not (is_vague or is_contradicted) and (reader.figures or not is_ticked or said == INSERTIONS):
        return (said, 1) if said in (INSERTIONS, RATING_POINTS) else scaled(said)
    many = [each for each in written if each.quantity > max(issues_in(vehicle, each.dates), _MOST_UNSTATED)]
    odd = next((each for each in written if each.quantity % 1 or (each in many and not each.unit)), None)
    if odd or basis or (said and not is_ticked) or reader.card_figures(vehicle):
        at = (odd or written[0]).column
        offered = [figures for figures in FIGURES if figures != INSERTIONS or not basis]
        every = [Resolution(f"{FIGURES[figures]} in every row", {"figures": figures}) for figures in offered]
        problem = f'does "{cells.text(row, at)}" count insertions, impressions, rating points or money?'
        is_totalled = reader.has(row, *map(total_role, FIGURES)) and not is_ticked
        shares = [row_as(row, PHASING)] * (is_totalled and round(total, 2) in (1, 100))
        own = (row_as(row, figures) for figures in offered)
        cells.ask((row, at), problem, *shares, *own, *as_days(cells, reader.table, row), *every)
        written_as = reader.card_figures(vehicle) or basis or RATING_POINTS
        return written_as, 0
    return INSERTIONS, 1


def bought_with(
    reader: RowReader, row: int, vehicle: Vehicle, unit: str, spent: Sequence[Purchase], *, is_one_each: bool
) -> tuple[str, list[Purchase]]:
    """Turn amounts of money into what they buy, at the row's price or total, or else the card's price."""
    if is_one_each:
        return INSERTIONS, [each._replace(quantity=1, amount=each.quantity) for each in spent]
    own = {IMPRESSIONS: reader.number(row, PlanRole.CPM), RATING_POINTS: reader.number(row, PlanRole.CPP)}
    figures = reader.basis_figures(row) or reader.card_figures(vehicle)
    if not figures and vehicle.interval is Interval.ANY:
        figures = next((figures for figures, price in own.items() if price), "")
    basis, per = PRICE_BASES[LineKind(figures or INSERTIONS)]
    given = own.get(figures) or (reader.number if figures else reader.amount)(row, PlanRole.PRICE)
    stated = reader.number(row, PlanRole(figures or INSERTIONS))
    implied = stated and sum(each.quantity for each in spent) * per / stated
    listed = (reader.card.net_price(vehicle.id, unit, volume, basis) for volume in range(1, 53))
    for price in filter(None, [given] if given else chain([implied], listed)):
        counts = [each.quantity * per / price for each in spent]
        if not figures:
            counts = list(map(round, counts))
        if all(
            count and agrees(count * price / per, each.quantity, count)
            for count, each in zip(counts, spent, strict=True)
        ):
            bought = [
                each._replace(quantity=count, amount=each.quantity)
                for count, each in zip(counts, spent, strict=True)
            ]
            return figures or INSERTIONS, bought
    if spent:
        problem = f"no price of {vehicle.name} shows what {figure(spent[0].quantity)} buys."
        choices = (
            row_as(row, each) for each in (ONE_EACH, *[EVERY_ISSUE] * (not reader.table.spans), meanings.COST)
        )
        every = [Resolution("One in every such row", {"figures": INSERTIONS})] * (not reader.table.spans)
        reader.cells.ask((row, spent[0].column), problem, *choices, *every)
    return INSERTIONS, []


def _own_caption(reader: RowReader, row: int) -> str:
    """Find a cell of a row, such as "Spend (000)", that says what the row counts."""
    for at, text in enumerate(reader.cells.rows[row]):
        is_short = at != reader.roles[PlanRole.NAME] and len(text) < 20 and " " not in text.split(" (")[0]
        if is_short and figures_named(text) and not states_basis(text):
            return str(text)
    return ""
