"""The cells of a table's rows by their roles, and what its headings and the rate card say they count."""

from collections.abc import Mapping
from dataclasses import dataclass

from mediaplanner.domain.deal import BookingStatus
from mediaplanner.domain.plan import Period
from mediaplanner.domain.price_basis import PriceBasis, basis_of, states_basis
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.plans.cells import DASHES, TICKS, PlanCells, retyped, row_as
from mediaplanner.importers.plans.columns import Roles
from mediaplanner.importers.plans.layout import PlanTable
from mediaplanner.importers.plans.meanings import (
    FEE_OF,
    IMPRESSIONS,
    INSERTIONS,
    RATING_POINTS,
    SPEND,
    PlanRole,
    figures_named,
    percentage_in,
    status_named,
    unit_key,
)

_BOUGHT_BY = {PriceBasis.THOUSAND: IMPRESSIONS, PriceBasis.POINT: RATING_POINTS}


@dataclass(eq=False)
class RowReader:
    """Reads the cells of one table's rows. `mapping` has the planner's answers, and `meant` those of rows.

    `caption` is the heading that says what the current rows count, and `figures` the planner's word for it.
    """

    cells: PlanCells
    table: PlanTable
    roles: Roles
    card: RateCard
    mapping: SheetMapping
    survey: Survey
    meant: Mapping[int, str]

    def __post_init__(self) -> None:
        table, self.figures = self.table, self.mapping.figures or ""
        headings = (*table.captions, table.labels[self.roles[PlanRole.NAME]], table.measure)
        self.title = self.caption = next(filter(figures_named, reversed(headings)), "")
        self.is_weekly = Period.WEEK in self.cells.in_force
        self._units: list[str] = []

    def read_heading(self, text: str) -> None:
        """Take a heading such as "Radio (GRPs)" to say what the rows under it count."""
        self.caption = text if figures_named(text) and not self.table.measure else self.title

    def text(self, row: int, role: PlanRole) -> str:
        return self.cells.text(row, self.roles.get(role))

    def number(self, row: int, role: PlanRole) -> float | None:
        if role is PlanRole.COST:
            return self.amount(row, role)
        value = self.cells.number(row, self.roles.get(role))
        return value and value * self.cells.scale(self.table.labels[self.roles[role]], role.value)

    def has(self, row: int, *roles: PlanRole) -> bool:
        """Whether a row has a number other than 0 in any of some columns."""
        return any(self.number(row, role) for role in roles)

    def quantity(self, row: int, role: PlanRole) -> float | None:
        """Read a quantity, which is 0 for a blank or a mark. Ask about anything else, and give None."""
        text, value = self.text(row, role), self.number(row, role)
        is_mark = text in TICKS and role not in (PlanRole.PER_DAY, PlanRole.BONUS)
        if text in DASHES or is_mark or (value is not None and value >= 0 and "%" not in text):
            return value or 0
        cell = (row, self.roles[role])
        self.cells.ask(
            cell, f'"{text}" is not a quantity.', retyped("Leave it out", [cell], ""), row_as(row, UNUSED)
        )
        return None

    def amount(self, row: int, role: PlanRole) -> float | None:
        at = self.roles.get(role)
        return None if at is None else self.cells.amount(row, at, self.table.labels[at])

    def unit(self, text: str, vehicle: Vehicle) -> str:
        """Spell a unit as the rate card does: "PAGE." becomes "Page", and "30s" becomes "30 seconds"."""
        if text in DASHES or (figures_named(text) and " " not in text):
            return ""
        known = (*self.card.units(vehicle.id), *self._units)
        unit = next((unit for unit in known if unit_key(unit) == unit_key(text)), text)
        if unit not in self._units:
            self._units.append(unit)
        return unit

    def basis_figures(self, row: int) -> str:
        """Tell what a row is bought by, if its unit, its price or a cell such as "Rate type" says so."""
        own = (self.roles.get(PlanRole.UNIT), self.roles.get(PlanRole.PRICE))
        for at, text in enumerate(self.cells.rows[row]):
            is_telling = text and at != self.roles[PlanRole.NAME] and (at in own or states_basis(text))
            if is_telling and (figures := _BOUGHT_BY.get(basis_of(text))):
                return figures
        return ""

    def card_figures(self, vehicle: Vehicle) -> str:
        """Tell what the vehicle is bought by, if the rate card does not price it by the insertion."""
        bases = [basis_of(unit) for unit in self.card.units(vehicle.id)]
        return "" if not bases or PriceBasis.INSERTION in bases else _BOUGHT_BY.get(bases[0], "")

    def rate_figures(self, row: int, role: PlanRole, vehicle: Vehicle, said: str = "") -> str:
        """Tell what a quantity a day, week or month counts. The row's total comes before the rate card."""
        named, sold = figures_named(self.table.labels[self.roles[role]]), self.card_figures(vehicle)
        kinds = (sold, INSERTIONS, RATING_POINTS) if sold else ()
        totalled = (each for each in kinds if self.number(row, PlanRole(each)))
        told = (each for each in (named, said, self.basis_figures(row)) if each != SPEND)
        return next(filter(None, (*told, self.figures, *totalled, sold)), INSERTIONS)

    def status(self, row: int) -> BookingStatus:
        text, at = self.text(row, PlanRole.STATUS), self.roles.get(PlanRole.STATUS)
        status = status_named("" if text in DASHES else text)
        if status is None and at is not None:
            same = [(other, at) for other in self.table.body if self.cells.rows[other][at] == text]
            statuses = [each.capitalize() for each in BookingStatus]
            if share := percentage_in([text]):
                statuses += [f"{FEE_OF} {100 * share:g}%"]
            choices = (retyped(each, same, each) for each in statuses)
            self.cells.ask(same[0], f'is "{text}" planned, booked or cancelled?', *choices)
        return status or BookingStatus.PLANNED
