"""What each column of a plan's table holds: as the planner says, or else as its heading and cells show."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, permutations

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import states_basis
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.plans.cells import DASHES, TICKS, NoPlan, PlanCells, agrees, column_as
from mediaplanner.importers.plans.dates import (
    heads_weeks,
    is_date,
    precedes,
    read_dates,
    resembles_date,
    split_range,
)
from mediaplanner.importers.plans.day_names import day_words
from mediaplanner.importers.plans.layout import PlanTable, are_dates
from mediaplanner.importers.plans.meanings import (
    COLUMN_NAMES,
    DATED,
    DURATION,
    IMPRESSIONS,
    IN_MILLIONS,
    IN_THOUSANDS,
    MONEY,
    PAID,
    QUANTITIES,
    RATES,
    SPEND,
    PlanRole,
    cost_periods,
    figures_named,
    proposed_role,
    scale_of,
    status_named,
    unit_key,
)
from mediaplanner.importers.plans.remarks import bears_on_plan, is_label, words_in
from mediaplanner.importers.plans.week_numbers import WORDED_WEEKS
from mediaplanner.importers.rates.headings import SIZE
from mediaplanner.importers.rates.qualifiers import is_plain
from mediaplanner.importers.review import Ambiguity, Resolution

_TELLS_STATUS = re.compile(r"(?i)planned|booked|confirmed|cancel")
_LEAST_PRICE = 20
_LIST_PRICE = re.compile(r"(?i)(gross|list|open|rate ?card)( (price|rate|cost))?\W*")
_DIMENSIONS = re.compile(r"\d{2,4} ?[x×] ?\d{1,4}( ?([cm]m|px))?")
_REPEATABLE = (PlanRole.DISCOUNT, PlanRole.OTHER_COST, PlanRole.MORE_DATES, PlanRole.DATES_OFF)


class Roles(dict[PlanRole, int]):
    """The column of each role. `further` has the other columns of a role that several can have."""

    def __init__(self, columns: Iterable[tuple[PlanRole, int]] = ()) -> None:
        super().__init__()
        self.further: dict[int, PlanRole] = {}
        for role, at in columns:
            self.add(role, at)

    @property
    def by_column(self) -> dict[int, PlanRole]:
        return {at: role for role, at in self.items()} | self.further

    def columns_of(self, role: PlanRole) -> list[int]:
        return sorted(at for at, own in self.by_column.items() if own is role) if role in self else []

    def repeated_by(self, at: int) -> PlanRole | None:
        """Return the role that a later burst's column has by its place, which is that in the first."""
        first, second = self.get(PlanRole.DATE, at), self.get(PlanRole.MORE_DATES, -1)
        return self.by_column.get(first + (at - first) % (second - first)) if first < second <= at else None

    def add(self, role: PlanRole, at: int) -> bool:
        """Give a column a role. False if another column has it, and it can be had only once."""
        if self.setdefault(role, at) != at and role in _REPEATABLE:
            self.further[at] = role
        return at in self.by_column


def column_roles(
    cells: PlanCells, table: PlanTable, known: Collection[str], card: RateCard, mapping: SheetMapping
) -> Roles:
    """Find the column of each role, and ask about any other that could change the plan.

    `known` are the texts that name a vehicle.
    """
    given = {label.casefold(): meaning for label, meaning in mapping.columns}
    if wrong := set(given.values()) - COLUMN_NAMES.keys():
        raise InputError(f"A column is one of {', '.join(COLUMN_NAMES)}, not {wrong.pop()!r}.")
    side = table.side
    texts = {at: [cells.rows[row][at] for row in table.body] for at in side}
    said = {at: PlanRole(given[label]) for at in side if (label := table.labels[at].casefold()) in given}
    roles = Roles()
    for at, meant in said.items():
        if table.spans and meant in (PlanRole.MORE_DATES, PlanRole.DATES_OFF):
            raise InputError(f'Only a list has "{COLUMN_NAMES[meant]}". In a flowchart, type over the cells.')
        if not roles.add(meant, at) and meant is not PlanRole.NOT_USED:
            _ask_which(cells, table, roles, meant, at)
    free = [at for at in side if at not in said and any(texts[at])]
    if PlanRole.NAME not in roles:
        scores = {
            at: (len(set(texts[at]) & set(known)), proposed_role(table.labels[at])[0] is PlanRole.NAME)
            for at in free
        }
        if not any(map(any, scores.values())):
            raise NoPlan('None of the plan\'s names is a vehicle of the survey. Head their column "Vehicle".')
        roles[PlanRole.NAME] = max(scores, key=lambda at: scores[at])
        free.remove(roles[PlanRole.NAME])
    lines = [row for row in table.body if cells.rows[row][roles[PlanRole.NAME]] in known] or list(table.body)
    unknown, ranks = list[int](), {at: proposed_role(table.labels[at]) for at in free}
    proposed = {role for role, _ in ranks.values()}
    for at in sorted(free, key=lambda at: (ranks[at][1], "total" not in table.labels[at].casefold())):
        role = _on_evidence(cells, table, at, ranks[at][0], lines)
        if role is PlanRole.COST and role in roles and PlanRole.PRICE not in {*roles, *proposed}:
            meanings = {each: own for each, (own, _) in ranks.items()} | said
            is_beside_total = "total" in table.labels[roles[role]].casefold()
            role = PlanRole.PRICE if is_beside_total and not _is_priced(cells, meanings, at, lines) else role
        if role is None:
            unknown.append(at)
        elif role not in roles or (role in _REPEATABLE and role in said.values()):
            roles.add(role, at)
        elif (
            role is PlanRole.DATE
            and ranks[at][1] > ranks.get(roles[role], (role, -1))[1]
            and _is_same_month(cells, table, roles[role], at, lines)
        ):
            continue
        elif role not in (PlanRole.NAME, PlanRole.UNIT, PlanRole.NOT_USED, *said.values()) and any(
            cells.rows[row][at] != cells.rows[row][roles[role]] for row in lines
        ):
            _ask_which(cells, table, roles, role, at)
    own = {*table.spans, *roles.by_column} - {roles[PlanRole.NAME], roles.get(PlanRole.NOT_USED, -1)}
    buying = sorted({*lines, *(row for row in table.body if any(cells.rows[row][at] for at in own))})
    for at in sorted(unknown):
        is_dates = not table.spans and are_dates(
            [cells.rows[row][at] for row in (lines if any(cells.rows[row][at] for row in lines) else buying)],
            table.near if PlanRole.DATE not in roles else table.near.min,
        )
        if is_dates and PlanRole.DATE not in roles:
            roles[PlanRole.DATE], label = at, table.labels[at]
            start = column_as(label, PlanRole.DATE, "The date, or the start")
            problem = f'does "{label}" say when the advertisement appears?'
            cells.ask((lines[0], at), problem, start, column_as(label, PlanRole.NOT_USED))
        elif PlanRole.UNIT not in roles and _holds_units(cells, table, at, lines, card):
            roles[PlanRole.UNIT] = at
        elif _LIST_PRICE.fullmatch(table.labels[at]) and roles.keys() & set(PAID):
            roles.add(PlanRole.LIST_PRICE, at)
        else:
            _ask_about(cells, table, at, roles, buying, is_dates=is_dates)
    if not table.spans and PlanRole.DATE not in roles:
        raise NoPlan("The plan has no column of dates.")
    roles.pop(PlanRole.NOT_USED, None)
    return roles


def _on_evidence(
    cells: PlanCells, table: PlanTable, at: int, role: PlanRole | None, lines: Sequence[int]
) -> PlanRole | None:
    """Check a heading's proposal against the column's cells, or make one from them."""
    texts = [cells.rows[row][at] for row in lines]
    label, proposed = table.labels[at].casefold(), {proposed_role(each)[0] for each in table.labels}
    if table.spans and (
        role is PlanRole.WEEKS or (role is PlanRole.DATE and not re.search("start|from|flight", label))
    ):
        return PlanRole.NOT_USED
    if role in (PlanRole.DATE, PlanRole.END) and not are_dates(
        [cells.rows[row][at] for row in table.body], table.near
    ):
        if not table.spans and heads_weeks(label) and any(map(WORDED_WEEKS.fullmatch, texts)):
            return role
        is_aside = role is PlanRole.DATE and (table.spans or "date" not in label)
        return (PlanRole.NOT_USED if "issue" in label else None) if is_aside else role
    is_length = any(texts) and all(DURATION.fullmatch(text) for text in texts if text)
    if is_length and not table.spans and re.fullmatch("duration|(flight )?length", label):
        return PlanRole.WEEKS
    if label == "frequency" and not table.spans and all(map(str.isdecimal, texts)):
        return role if proposed & {*QUANTITIES, *RATES} else None
    if role is PlanRole.UNIT and "unit" in label and all(text.isdecimal() for text in texts):
        return None
    is_numbering = label.rstrip(".") in ("number", "line", "item", "no", "nr", "#")
    if is_numbering and len(texts) > 1 and role in (None, PlanRole.QUANTITY):
        return PlanRole.NOT_USED if texts == [str(n + 1) for n in range(len(texts))] else role
    if role is None and any(status_named(text) and _TELLS_STATUS.match(text) for text in texts):
        return PlanRole.STATUS
    if role is None and table.spans and any(cells.number(row, at) for row in lines):
        sums = {
            row: sum(cells.number(row, c) or cells.rows[row][c] in TICKS for c in table.spans)
            for row in lines
        }
        is_total = table.labels[at].casefold().startswith("total")
        if is_total and any(map(currency_in, (table.labels[at], *texts))):
            return PlanRole.COST
        fitting = sum(agrees(cells.number(row, at) or 0, total) for row, total in sums.items())
        if (
            (is_total or is_date(label) or re.match(r"[qh][1-4]\b", label))
            and min(table.spans) < at
            and _adds_periods(cells, table, at, lines)
            and (at < max(table.spans) or not is_total)
        ):
            return PlanRole.NOT_USED
        if not is_total and fitting == len(sums) and _may_only_sum(cells, table, label, sums):
            return PlanRole.NOT_USED
        if is_total and 2 * fitting >= len(sums):
            return PlanRole.QUANTITY
        if is_total and all(
            (cells.number(row, at) or 0) >= _LEAST_PRICE * total for row, total in sums.items()
        ):
            return PlanRole.COST if PlanRole.PRICE in proposed else None
    return role


def _is_priced(
    cells: PlanCells, meanings: Mapping[int, PlanRole | None], at: int, lines: Sequence[int]
) -> bool:
    """Whether a column holds what the rows' CPM or CPP makes of their quantity, and so is not a price."""
    bases = {(PlanRole.CPM, PlanRole.IMPRESSIONS): 1000, (PlanRole.CPP, PlanRole.RATING_POINTS): 1}
    return any(
        agrees(price * quantity / per, cost)
        for (price_at, priced), (quantity_at, counted) in permutations(meanings.items(), 2)
        if priced and counted and (per := bases.get((priced, counted)))
        for row in lines
        if (price := cells.number(row, price_at))
        and (quantity := cells.number(row, quantity_at))
        and (cost := cells.number(row, at))
    )


def _may_only_sum(cells: PlanCells, table: PlanTable, label: str, sums: Mapping[int, float]) -> bool:
    """Whether a column that equals each row's sum can be nothing else, by its heading or by chance."""
    parts = (sum(cells.text(row, at) not in (*DASHES, "0") for at in table.spans) for row in sums)
    is_telling = bears_on_plan(label) or resembles_date(label) or currency_in(label)
    return len(set(sums.values())) > 1 and max(parts) > 1 and not is_telling


def _holds_units(cells: PlanCells, table: PlanTable, at: int, lines: Sequence[int], card: RateCard) -> bool:
    """Whether most cells under an unknown heading are units or sizes. Ask, unless the card has them all."""
    label, units = table.labels[at], {unit_key(rate.unit) for rate in card.rates}
    keys = {row: unit_key(text) for row in lines if (text := cells.text(row, at)) not in DASHES}
    sized = [
        row
        for row, key in keys.items()
        if key in units or _DIMENSIONS.fullmatch(key) or (SIZE.search(key) and is_plain(key))
    ]
    if is_label(label, of_column=True) or bears_on_plan(label) or 2 * len(sized) <= len(keys):
        return False
    if len(keys) < len(lines) or not units.issuperset(keys.values()):
        roles = (PlanRole.UNIT, PlanRole.NOT_USED)
        choices = (column_as(label, role) for role in roles)
        problem = f'is "{cells.text(sized[0], at)}", under "{label}", the unit that is bought?'
        cells.ask((sized[0], at), problem, *choices)
    return True


def _is_same_month(cells: PlanCells, table: PlanTable, own: int, other: int, lines: Sequence[int]) -> bool:
    """Whether a column of issues or months only repeats the dates. On-sale dates may precede their issues."""
    if re.search("(?i)sale|insertion|air|run|publication|start", table.labels[own]):
        return True
    pairs = [[split_range(cells.text(row, at))[0] for row in lines] for at in (own, other)]
    with suppress(InputError):
        days, others = (read_dates(texts, table.near, in_order=False, day_first=True) for texts in pairs)
        return all(
            day.month == issue.month or abs((day - issue).days) < 7
            for day, issue in zip(days, others, strict=True)
        )
    return False


def _adds_periods(cells: PlanCells, table: PlanTable, at: int, lines: Sequence[int]) -> bool:
    """Whether a column adds up some of the periods just before it, as a quarter's total does."""
    before = [column for column in sorted(table.spans, reverse=True) if column < at]
    sums = {
        row: list(accumulate(cells.number(row, c) or float(cells.rows[row][c] in TICKS) for c in before))
        for row in lines
    }
    return any(
        all(agrees(cells.number(row, at) or 0, sums[row][n], n + 1) for row in lines)
        for n in range(len(before))
    )


def _ask_which(cells: PlanCells, table: PlanTable, roles: Roles, role: PlanRole, at: int) -> None:
    one, other = (table.labels[each] for each in (roles[role], at))
    choices = tuple(
        Resolution(a, {"columns": {a: role.value, b: PlanRole.NOT_USED.value}})
        for a, b in ((one, other), (other, one))
    )
    between = ([cells.text(row, each) for row in table.body] for each in range(roles[role], at))
    if not table.spans and any(are_dates(texts, table.near.min) for texts in between):
        choices += (column_as(other, PlanRole.MORE_DATES, f'"{other}" is another burst'),)
    message = f'Both "{one}" and "{other}" could give the {COLUMN_NAMES[role].lower()}. Which does?'
    cells.asked.append(
        Ambiguity(message, choices, one, ((table.header[-1], roles[role]), (table.header[-1], at)))
    )


def _scaled_impressions(label: str) -> list[Resolution]:
    """Offer the scales for a heading that speaks of impressions, and has no scale that is understood."""
    scales = {"Impressions in thousands": IN_THOUSANDS, "Impressions in millions": IN_MILLIONS}
    return [
        Resolution(caption, {"columns": {label: IMPRESSIONS}, "texts": {label: said[IMPRESSIONS]}})
        for caption, said in scales.items()
        if figures_named(label) == IMPRESSIONS and scale_of(label) == 1
    ]


def _ask_about(
    cells: PlanCells, table: PlanTable, at: int, roles: Roles, lines: Sequence[int], *, is_dates: bool
) -> None:
    """Ask about a column that is not understood, if its cells could be dates, bookings or money."""
    label, filled = table.labels[at], [row for row in lines if cells.rows[row][at] not in (*DASHES, "0")]
    figures = [row for row in filled if cells.number(row, at) is not None or cells.rows[row][at] in TICKS]
    is_among = (
        bool(table.spans) and min(table.spans) < at < max(table.spans) and not re.search("(?i)total", label)
    )
    if not filled or all(states_basis(cells.rows[row][at]) for row in filled):
        return
    offered = [*MONEY, PlanRole.DISCOUNT, PlanRole.UNIT]
    problem = "What does it hold?"
    if table.spans and (is_among or resembles_date(label)):
        figures, offered = filled, []
        problem = "That is not a date. Type one over the heading, as 5 Apr 2027."
    elif is_dates:
        offered = [PlanRole.END, PlanRole.DATE, PlanRole.MORE_DATES, PlanRole.DATES_OFF]
        starts = {row: cells.text(row, roles.get(PlanRole.DATE)) for row in filled}
        is_early = all(precedes(cells.text(row, at), start, table.near) for row, start in starts.items())
        is_rival = {*words_in(label)} & {*words_in(table.labels[roles[PlanRole.DATE]])} - {"date"}
        is_aside = is_early and PlanRole.END in roles and not (is_rival or bears_on_plan(label))
        figures = [] if is_aside else filled
    elif table.spans:
        is_beside = at + 1 in table.spans or at - 1 in table.spans
        is_count = is_beside and all((cells.number(row, at) or 0) < 100 for row in figures)
        problem += " If it is a period, type its date over the heading." * is_count
        offered = [PlanRole.QUANTITY, PlanRole.PER_WEEK, PlanRole.PER_DAY, PlanRole.BONUS, *offered]
    elif PlanRole.WEEKS not in roles and all(DURATION.fullmatch(cells.text(row, at)) for row in filled):
        length = column_as(label, PlanRole.WEEKS, "How long the row runs")
        problem = f'"{cells.text(filled[0], at)}" is under "{label}". {problem}'
        cells.ask((filled[0], at), problem, length, column_as(label, PlanRole.NOT_USED))
        return
    else:
        offered = [*QUANTITIES[1:], *RATES, PlanRole.WEEKS, PlanRole.BONUS, *offered]
        is_of_days = not day_words().isdisjoint(words_in(label))
        offered.insert(0 if is_of_days else offered.index(PlanRole.BONUS), PlanRole.DAYS)
        offered[:0] = [PlanRole.MORE_DATES] * (roles.repeated_by(at) not in (None, *DATED))
    if any(currency_in(cells.text(row, at)) for row in figures):
        offered = [role for role in offered if role in (*MONEY, *_REPEATABLE)]
    if figures:
        again = (PlanRole.DATE, PlanRole.END, PlanRole.COST, PlanRole.NOT_USED, *_REPEATABLE)
        choices = [column_as(label, r) for r in (*offered, PlanRole.NOT_USED) if r not in roles or r in again]
        choices[:0] = [
            Resolution(caption, {"columns": {label: PlanRole.COST.value}, "texts": {label: said}})
            for caption, said in cost_periods(label).items()
            if PlanRole.DATE in roles and PlanRole.COST in offered and figures_named(label) in ("", SPEND)
        ]
        if PlanRole.IMPRESSIONS in offered and PlanRole.IMPRESSIONS not in roles:
            choices[:0] = _scaled_impressions(label)
        cells.ask((figures[0], at), f'"{cells.rows[figures[0]][at]}" is under "{label}". {problem}', *choices)
