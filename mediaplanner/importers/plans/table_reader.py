"""Reading one table: which rows are lines, costs, totals or headings, and what is asked about them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mediaplanner.domain.deal import BookingStatus
from mediaplanner.domain.plan import DateRange
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.bursts import burst_readers, burst_shares
from mediaplanner.importers.plans.cells import (
    DASHES,
    TICKS,
    deduction_choices,
    figure,
    retyped,
    row_as,
)
from mediaplanner.importers.plans.columns import Roles
from mediaplanner.importers.plans.cost_rows import other_costs, read_cost
from mediaplanner.importers.plans.deductions import deductions
from mediaplanner.importers.plans.layout import PlanTable
from mediaplanner.importers.plans.line_doubts import (
    ask_about_blanks,
    ask_about_colours,
    ask_about_late_lines,
    ask_about_restated,
)
from mediaplanner.importers.plans.list_dates import row_dates, whole_span
from mediaplanner.importers.plans.meanings import (
    AS_COST,
    BOOKED,
    COST,
    DEDUCTIONS,
    FEE_OF,
    FEES,
    FOR_EACH,
    PAID,
    QUANTITIES,
    SHARED,
    SPEND,
    SUMMARY,
    TOTAL,
    PlanRole,
    percentage_in,
    status_named,
)
from mediaplanner.importers.plans.money import RowMoney
from mediaplanner.importers.plans.period_money import cost_multiples, restated_as, with_spend
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.rows import read_line
from mediaplanner.importers.plans.totals import TableTotals
from mediaplanner.importers.review import Ambiguity, Cell, Resolution
from mediaplanner.importers.vehicle_names import NameMatch, match_names, name_key, names_within

Dates = Mapping[int, Sequence[DateRange]]

_FEES_STATED = "costs only its fee"  # The note under an exported booking list.


@dataclass(frozen=True)
class ReadTable:
    """A table's rows that buy something, what its others mean, and for each name a vehicle, AS_COST or "".

    `named` are the rows that have a name, and `unchecked` the totals that add up no column of the table.
    """

    table: PlanTable
    roles: Roles
    named: Collection[int]
    unchecked: dict[Cell, float]
    rows: list[PlanRow]
    other_rows: dict[int, str]
    matches: dict[str, NameMatch]


class TableReader:
    """Reads a table through the `reader` of its rows."""

    def __init__(self, reader: RowReader) -> None:
        self._reader, self._survey, self._mapping = reader, reader.survey, reader.mapping
        self._cells, self._table, self._roles = reader.cells, reader.table, reader.roles
        self._meant = {row: meaning for row, meaning in reader.meant.items() if meaning != BOOKED}
        self._unknown: dict[str, tuple[int, float | None]] = {}
        self._fee_shares: dict[int, float] = {}
        self._name_at, self._last_total = self._roles[PlanRole.NAME], self._table.body.stop
        groups = ("others", "costs", *(vehicle.group for vehicle in self._survey.media))
        self._group_totals = {f"All {group}" for group in groups}  # As the exported flowchart has them.
        added = (*QUANTITIES, PlanRole.GROSS, PlanRole.COST)
        self._added = [*self._table.dated, *(at for role, at in self._roles.items() if role in added)]

    def read(self, coloured: Collection[Cell]) -> ReadTable:
        cells, table, reader = self._cells, self._table, self._reader
        self._move_labels()
        names, totals = self._names()
        matches = self._matches(names)
        totals += self._unnamed_totals(names, matches)
        names = {row: name for row, name in names.items() if row not in totals}
        self._last_total = max(totals, default=self._table.body.stop)
        by_id, day_first = self._survey.by_id, self._mapping.day_first
        vehicles = {row: by_id[own] for row, name in names.items() if (own := matches[name].vehicle) in by_id}
        bursts = {
            each: row_dates(cells, table, each.roles, names, vehicles, day_first)
            for each in burst_readers(reader)
        }
        rows: list[PlanRow] = []
        restated, spend_rows = list[int](), []
        is_booked = is_all_booked = BOOKED in cells.in_force
        for row in table.body:
            last = rows[-1] if rows and rows[-1].vehicle and rows[-1].meaning != SPEND else None
            is_under = last and row - 1 in (last.row, *restated) and row not in self._meant
            if last and is_under and (measure := restated_as(reader, row, last.row, last.name)):
                restated.append(row)
                if measure == SPEND:
                    rows[-1] = with_spend(reader, rows[-1], row)
                    spend_rows.append(row)
            elif (
                row in names
                and row + 1 in names
                and row + 1 not in self._meant
                and restated_as(reader, row + 1, row, names[row])
                and restated_as(reader, row, row + 1, names[row]) == SPEND
            ):
                names[row + 1] = names[row]
                spend_rows.append(row)
            elif row not in names:
                if (
                    row not in totals
                    and self._meant.get(row) not in (UNUSED, *DEDUCTIONS)
                    and any(cells.rows[row])
                ):
                    reader.read_heading(" ".join(cells.rows[row]).strip())
                    is_booked = is_all_booked or BOOKED in map(cells.said.get, cells.rows[row])
            else:
                is_open = reader.meant.get(row) == BOOKED or (
                    is_booked and not reader.text(row, PlanRole.STATUS)
                )
                for found in self._in_bursts(row, matches[names[row]], bursts):
                    if spend_rows[-1:] == [row - 1] and row - 1 not in restated:
                        found = with_spend(reader, found, row - 1)
                        restated.append(row - 1)
                    found = replace(found, status=BookingStatus.BOOKED) if is_open else self._with_fee(found)
                    rows += self._for_each_vehicle(found)
        cells.multiples = {}  # A total adds up the costs as they are written.
        self._ask_about_names(matches)
        ask_about_blanks(reader, rows)
        ask_about_restated(reader, rows, [row for row in restated if row not in spend_rows])
        for line in [next(own) for _, own in groupby(rows, lambda each: each.row)]:
            rows += other_costs(reader, line, next(iter(bursts.values())).get(line.row, ()))
        left = deductions(reader, rows)
        totals = [row for row in totals if row not in restated]
        sums = self._sums({row: name for row, name in names.items() if row not in restated}, matches)
        unchecked: dict[Cell, float] = {}
        for row in totals:
            so_far = [rows, *(own for at, own in left.items() if at < row)]
            unchecked |= self._check_total(sums, row, rows, so_far[-1])
        rows = [rows, *left.values()][-1]
        ask_about_late_lines(reader, rows, totals)
        ask_about_colours(reader, rows, coloured)
        kept = {row.name for row in rows if row.vehicle is None}
        used = {
            name: replace(matches[name], vehicle=AS_COST) if name in kept else matches[name]
            for name in names.values()
        }
        others = dict.fromkeys(totals, TOTAL) | dict.fromkeys(spend_rows, SPEND)
        others |= {row: self._meant[row] for row in left}
        return ReadTable(table, self._roles, {*names, *restated}, unchecked, rows, others, used)

    def _check_total(
        self, sums: TableTotals, row: int, written: Sequence[PlanRow], left: Sequence[PlanRow]
    ) -> dict[Cell, float]:
        """Check a total, which may be of the money as `written` or of what is `left` to pay."""
        cells, spans, multiples = self._cells, self._table.spans, dict[Cell, float]()
        paid = [*self._roles.columns_of(PlanRole.COST), *self._table.costs.values()]
        for before, after in zip(written, left, strict=True):
            share = self._fee_shares.get(before.row, (after.net or 0) / before.net if before.net else 1)
            for at in (*paid, *spans) if before.meaning in (SPEND, COST) else paid:
                multiples.setdefault((before.row, at), share)
        if set(multiples.values()) - {1} and not sums.is_sum(row, 1, ()):
            cells.multiples = multiples
        unchecked, cells.multiples = sums.check(row, spans), {}
        return unchecked

    def _has_figures(self, row: int) -> bool:
        cells = self._cells
        dated = (self._roles.get(role) for role in (PlanRole.DATE, PlanRole.PRICE))
        return any(cells.text(row, at) not in DASHES for at in dated) or any(
            cells.number(row, at)
            or cells.rows[row][at] in TICKS
            or (cells.rows[row][at] not in (*DASHES, "0") and cells.rows[row][self._name_at])
            for at in self._added
        )

    def _move_labels(self) -> None:
        """Take as its name the only text of a row that has money and no name, as a fee or a total may."""
        cells, cost_at = self._cells, self._roles.get(PlanRole.COST)
        own = [
            self._roles.get(role) for role in (PlanRole.UNIT, PlanRole.DATE, PlanRole.END, PlanRole.STATUS)
        ]
        for row in self._table.body:
            texts = cells.rows[row]
            if texts[self._name_at] or not cells.number(row, cost_at):
                continue
            words = [at for at, text in enumerate(texts) if text and cells.number(row, at) is None]
            if len(words) == 1 and words[0] not in own and not any(texts[at] for at in self._table.spans):
                texts[self._name_at], texts[words[0]] = texts[words[0]], ""

    def _names(self) -> tuple[dict[int, str], list[int]]:
        """Name each row that may buy something, and list the totals. A name may go for the rows under it."""
        cells, names, totals, above = self._cells, dict[int, str](), [], ""
        own = {row: cells.rows[row][self._name_at] for row in self._table.body}
        matches = self._matches(own)
        for row, name in own.items():
            meant = self._meant.get(row)
            if meant == TOTAL or (not meant and self._is_called_total(row)):
                totals.append(row)
                continue
            if meant in DEDUCTIONS:
                continue
            runs_on = any(cells.text(row, self._roles.get(role)) for role in (PlanRole.UNIT, PlanRole.DATE))
            above = name or (above if runs_on else "")
            heads_others = not self._table.spans and own.get(row + 1) == "" and any(cells.rows[row + 1])
            if meant != UNUSED and (self._has_figures(row) or (matches[name].vehicle and not heads_others)):
                names[row] = above
        return names, totals

    def _is_called_total(self, row: int) -> bool:
        """Whether a row's name says that it is a total; or its date, or any cell if it has no name."""
        texts = self._cells.rows[row]
        if (name := texts[self._name_at]) in self._survey.vehicles:
            texts = [self._cells.text(row, self._roles.get(PlanRole.DATE))]
        elif name:
            texts = [name]
        return any(SUMMARY.fullmatch(text) or text in self._group_totals for text in texts)

    def _matches(self, names: Mapping[int, str]) -> dict[str, NameMatch]:
        distinct = list(dict.fromkeys(names.values()))
        matches = dict(zip(distinct, match_names(distinct, self._survey.media), strict=True))
        for name, target in self._mapping.matches:
            is_gone = self._mapping.headings and target not in (*self._survey.vehicles, *self._survey.by_id)
            if name in matches and (target in ("", AS_COST) or not is_gone):
                vehicle = target if target in ("", AS_COST) else self._survey.vehicle(target).id
                matches[name] = NameMatch(name, vehicle, exact=True)
        return matches

    def _sums(self, names: Mapping[int, str], matches: Mapping[str, NameMatch]) -> TableTotals:
        statuses = {row: status_named(self._reader.text(row, PlanRole.STATUS)) for row in names}
        cancelled = {row for row in names if statuses[row] is BookingStatus.CANCELLED}
        others = {row for row, name in names.items() if matches[name].vehicle in ("", AS_COST)}
        left_out = [row for row in self._table.body if self._meant.get(row) == UNUSED]
        return TableTotals(
            self._cells, sorted({*names, *left_out}), self._added, [cancelled, others, left_out]
        )

    def _unnamed_totals(self, names: Mapping[int, str], matches: Mapping[str, NameMatch]) -> list[int]:
        """Find the rows that name no vehicle and only add up others, such as "Magazines" above its titles."""
        known = {name for name, match in matches.items() if match.vehicle or match.exact}
        unknown = [row for row, name in names.items() if name not in known and row not in self._meant]
        sums = self._sums({row: name for row, name in names.items() if row not in unknown}, matches)
        groups = {
            name_key(word) for vehicle in self._survey.media for word in (vehicle.group, vehicle.medium, "")
        }
        undated = (row for row in unknown if not self._reader.text(row, PlanRole.DATE))
        keys = {row: name_key(names[row].casefold().removeprefix("total")) for row in undated}
        return [row for row in keys if sums.is_sum(row, 1 if keys[row] in groups else 2, self._table.spans)]

    def _in_bursts(self, row: int, match: NameMatch, bursts: Mapping[RowReader, Dates]) -> Iterator[PlanRow]:
        """Read a row once for each burst in which it has a cell filled."""
        cells, columns = self._cells, [set(each.roles.values()) for each in bursts]
        blank = {at for at, text in enumerate(cells.rows[row]) if text in (*DASHES, "0")}
        used = [
            each
            for each, own in zip(bursts, columns, strict=True)
            if own - blank - set.intersection(*columns)
        ]
        filled, cells.multiples = [(each, bursts[each].get(row, ())) for each in used or [*bursts][:1]], {}
        for (reader, flights), shares in zip(filled, burst_shares(row, filled), strict=True):
            cells.multiples = shares | cost_multiples(reader, row, flights)
            yield from filter(None, [self._row(reader, row, match, bursts[reader])])

    def _row(self, reader: RowReader, row: int, match: NameMatch, dates: Dates) -> PlanRow | None:
        cells, meant, flights = self._cells, self._meant.get(row, ""), dates.get(row, ())
        when = whole_span(flights) if flights else None
        is_undated = not self._table.spans and when is None
        if is_undated and cells.is_asked(row):
            return None
        if match.vehicle not in ("", AS_COST) and meant != COST:
            if not is_undated:
                return read_line(reader, row, match.name, self._survey.by_id[match.vehicle], flights, meant)
            cells.ask((row, reader.roles[PlanRole.DATE]), f"{match.name} has no date.", row_as(row, UNUSED))
            return None
        if is_undated and dates:
            when = whole_span([each for own in dates.values() for each in own])
        elif is_undated:
            return None
        cost = read_cost(reader, row, match.name or f"Row {row + 1}", when)
        has_money = bool(cost.purchases or cost.share)
        if meant == COST or match.vehicle == AS_COST:
            if not has_money:
                problem = f'"{match.name}" has no money to keep as a cost.'
                cells.ask((row, self._name_at), problem, row_as(row, UNUSED))
            return cost
        if match.exact:
            return None
        # Under the last total, a fee may be one that the plan does not count.
        if has_money and FEES.fullmatch(match.name) and row < self._last_total and not match.candidates:
            return cost
        if not match.name:
            above = next(filter(None, (cells.rows[at][self._name_at] for at in reversed(range(row)))), "")
            same = [retyped(f"It is {above}", [(row, self._name_at)], above)] * (
                above in self._survey.vehicles
            )
            cells.ask((row, self._name_at), "the row has figures, but no name.", *same, row_as(row, UNUSED))
        else:
            self._unknown.setdefault(match.name, (row, cost.money.net or cost.share))
        return None

    def _for_each_vehicle(self, line: PlanRow) -> list[PlanRow]:
        """Make a line for each vehicle in a row's name, if the planner says that it has several."""
        said = self._cells.said.get(line.name)
        names = self._several_in(line.name) if said in (SHARED, FOR_EACH) else []
        if not (line.vehicle and line.vehicle.name in names):
            return [line]
        own = line.part(1 / len(names)) if said == SHARED else line
        return [replace(own, vehicle=self._survey.vehicle(name)) for name in names]

    def _several_in(self, name: str) -> list[str]:
        """List the vehicles in a name such as "Lustre / Marigold"."""
        keys = {name_key(own): own for own in names_within(name, self._survey.media)}
        whole = (key for key in keys if sum(key in other for other in keys) == 1)
        return [keys[key] for key in sorted(whole, key=name_key(name).find)]

    def _ask_about_names(self, matches: Mapping[str, NameMatch]) -> None:
        bare = [
            name for name, (_, amount) in self._unknown.items() if not (amount or matches[name].candidates)
        ]
        for name, (row, amount) in self._unknown.items():
            targets = {
                own: own for own in (self._survey.by_id[each].name for each in matches[name].candidates)
            }
            targets |= {own: own for own in names_within(name, self._survey.media)[:2]}
            targets |= ({"Keep it as a cost": AS_COST} if amount else {}) | {"Leave it out": ""}
            choices = [Resolution(label, {"matches": {name: target}}) for label, target in targets.items()]
            is_bought = self._reader.text(row, PlanRole.DATE) or self._reader.has(row, *QUANTITIES)
            has_figure = self._reader.has(row, *PAID) or percentage_in(self._cells.rows[row])
            if has_figure and row > self._table.body.start and not is_bought:
                choices += deduction_choices(row)
            several = self._several_in(name)
            if (
                len(several) > 1
                and len({(own.medium, own.interval) for own in map(self._survey.vehicle, several)}) == 1
            ):
                both = {"They share the row": SHARED, "The row is for each of them": FOR_EACH}
                choices[:0] = [
                    Resolution(label, {"matches": {name: several[0]}, "texts": {name: said}})
                    for label, said in both.items()
                ]
            if name in bare and len(bare) > 1:
                choices.append(
                    Resolution(f"Leave out all {len(bare)} such names", {"matches": dict.fromkeys(bare, "")})
                )
            message = f'"{name}" is not a vehicle. It can also be matched, or made a prototype.'
            self._cells.asked.append(Ambiguity(message, tuple(choices), cells=((row, self._name_at),)))

    def _with_fee(self, found: PlanRow) -> PlanRow:
        """Keep a cancelled row's money only as a fee, and ask whether it is one unless the sheet says."""
        cells, at = self._cells, self._roles.get(PlanRole.STATUS)
        if not found.is_cancelled or at is None:
            return found
        cost_at, cell = self._roles.get(PlanRole.COST), (found.row, at)
        if share := percentage_in([cells.text(*cell)]):
            if found.net is None:
                nothing = retyped("Nothing is paid", [cell], "Cancelled")
                cells.ask(cell, "the row has no cost for its fee to be a share of. Type one.", nothing)
            self._fee_shares[found.row] = share
            return found.costing(share)
        if cost_at is None or found.share or not (amount := cells.number(found.row, cost_at)):
            return found if "fee" in cells.text(*cell) else replace(found, money=RowMoney(), share=None)
        if "fee" not in cells.text(*cell) and not any(_FEES_STATED in row[0] for row in cells.rows):
            nothing = retyped("Nothing is paid", [(found.row, cost_at)], "")
            problem = f"the row is cancelled. Is its {figure(amount)} still paid?"
            choices = [nothing, retyped("It is a fee", [cell], "Cancelled for a fee")]
            if share := percentage_in(text for text in cells.rows[found.row] if " " in text):
                choices.append(retyped(f"{100 * share:g}% is paid", [cell], f"{FEE_OF} {100 * share:g}%"))
            cells.ask(cell, problem, *choices)
        return found
