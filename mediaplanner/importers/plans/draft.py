"""A sheet and the planner's answers as a plan, with the questions that are still open."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from mediaplanner.domain.cost import cost_plan
from mediaplanner.domain.deal import BookingStatus
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import day_in_words, listed
from mediaplanner.domain.plan import LineKind, Period, Plan
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.plans.accounting import Accountant
from mediaplanner.importers.plans.cells import NoPlan, PlanCells, check_size
from mediaplanner.importers.plans.columns import column_roles
from mediaplanner.importers.plans.cross_checks import check_plan
from mediaplanner.importers.plans.dates import has_year, is_date, read_dates
from mediaplanner.importers.plans.layout import PlanTable, find_tables, named_rows, names_vehicles
from mediaplanner.importers.plans.lines import moved_dates, terms_in, with_rows
from mediaplanner.importers.plans.meanings import (
    AS_COST,
    BOOKED,
    COLUMN_NAMES,
    COST,
    FIGURES,
    ROW_NAMES,
    TEXT_MEANINGS,
    PlanRole,
    figures_named,
    proposed_role,
)
from mediaplanner.importers.plans.merged_cells import spread_merged
from mediaplanner.importers.plans.money import OWN_PRICE
from mediaplanner.importers.plans.numbered_headings import ask_about_numbered_headings
from mediaplanner.importers.plans.other_sheets import ask_about_sheets, costs_on_sheets
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.remarks import TextGrammar
from mediaplanner.importers.plans.reshaping import upright, with_vehicle
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.scales import check_letter_m, check_money_units
from mediaplanner.importers.plans.sources import PlanSheet, settled_by_export, vehicles_in
from mediaplanner.importers.plans.table_notes import said_of_table
from mediaplanner.importers.plans.table_reader import ReadTable, TableReader
from mediaplanner.importers.plans.week_numbers import name_weeks, offering_weeks
from mediaplanner.importers.rates.sources import NO_MAPPING
from mediaplanner.importers.review import (
    HEADER,
    Ambiguity,
    AmbiguityError,
    Cell,
    Resolution,
    SheetReading,
    kept_rows,
    rows_meant,
    unused_parts,
)
from mediaplanner.importers.sheets.grid import ALL_SHEETS, SheetGrid, with_cells
from mediaplanner.importers.vehicle_names import NameMatch, known_names, names_within

_TELLING_HEADINGS = 3  # With fewer, another file's headings may be the same by chance.


@dataclass(frozen=True, eq=False)
class PlanDraft:
    """A plan as read so far; None if there is none. It is ready once `reading` has no questions.

    `matches` gives each name in the file a vehicle's id, AS_COST or "". `mapping` has the answers to keep.
    """

    reading: SheetReading
    plan: Plan | None = None
    matches: tuple[NameMatch, ...] = ()
    notes: tuple[str, ...] = ()
    mapping: SheetMapping = NO_MAPPING

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(match.name for match in self.matches if match.name and not match.vehicle)


def draft_plan(
    sheet: PlanSheet,
    survey: Survey,
    card: RateCard,
    near: date,
    mapping: SheetMapping,
    kept: Sequence[SheetMapping] = (),
) -> PlanDraft:
    """Read a plan. `near` supplies the year, or the first week, where the sheet has none.

    The last of the `kept` mappings that was made for the same headings is applied before `mapping`.
    """
    if sheet.problem:
        return PlanDraft(SheetReading.failed(sheet.grid, sheet.problem))

    def attempt(answers: SheetMapping) -> PlanDraft:
        try:
            return _draft(sheet, survey, card, near, answers)
        except InputError as error:
            return PlanDraft(SheetReading.failed(sheet.grid, error))

    draft = attempt(mapping)
    own, texts = draft.mapping.headings, _texts(sheet) if kept else set()
    for earlier in reversed(kept):
        # A sheet that cannot be read without the earlier answers shows its headings only with them.
        if earlier.headings == own or (not own and texts.issuperset(earlier.headings)):
            again = attempt(_after(earlier, mapping, {*texts, *own}))
            if own or again.mapping.headings == earlier.headings:
                note = "Read with the answers given for an earlier plan with these headings."
                return replace(again, notes=(note, *again.notes))
    return draft


def _texts(sheet: PlanSheet) -> set[str]:
    columns = (column for grid in (sheet.grid, *sheet.others) for column in grid.columns)
    return {sheet.grid.sheet, *sheet.formats.remarks.values()}.union(*(each.texts for each in columns))


def _after(earlier: SheetMapping, later: SheetMapping, texts: Collection[str]) -> SheetMapping:
    return replace(
        later,
        columns=earlier.columns + later.columns,
        rows=earlier.rows + later.rows,
        matches=earlier.matches + later.matches,
        texts=tuple(pair for pair in earlier.texts if pair[0] in texts) + later.texts,
        figures=later.figures or earlier.figures,
        day_first=earlier.day_first if later.day_first is None else later.day_first,
        headings=earlier.headings,
    )


def _draft(sheet: PlanSheet, survey: Survey, card: RateCard, near: date, mapping: SheetMapping) -> PlanDraft:
    _check_answers(mapping)
    if mapping.start is not None:
        (near,) = read_dates([mapping.start], near, in_order=False, day_first=mapping.day_first)
    check_size(sheet.grid)
    matched = {name for name, target in mapping.matches if target}
    known = vehicles_in(sheet.grid, survey) | matched
    turned, formats = upright(sheet.grid, sheet.formats, known)
    grid = with_cells(turned, mapping.cells)
    if mapping.title:
        known.add(title := survey.vehicle(mapping.title).name)
        grid = with_vehicle(grid, title)
    known |= set(known_names([text.strip() for _, text in mapping.cells], survey.media))
    answers, own_notes = settled_by_export(grid)
    cells = PlanCells(grid, dict(mapping.columns), (*answers, *mapping.texts))
    meant = rows_meant(grid, mapping.rows, ROW_NAMES)
    cells.show_percentages(formats.number_formats, {name.upper() for name, _ in mapping.cells})
    weekly = (text for text, said in mapping.texts if said == Period.WEEK)
    name_weeks(cells.rows, near, [t for t in weekly if t.casefold() in cells.settled or proposed_role(t)[0]])
    named = named_rows(cells.rows, known)
    with offering_weeks(cells.rows, named):
        tables = _tables(cells, named, near, mapping)
    if named.isdisjoint(tables[0].body) and not names_vehicles(tables[0].labels):
        titles = names_within(" ".join((sheet.name, grid.sheet, *tables[0].captions)), survey.media)
        choices = tuple(Resolution(f"Every row is {title}", {"title": title}) for title in titles[:4])
        message = 'None of the plan\'s names is a vehicle of the survey. Head their column "Vehicle".'
        raise AmbiguityError(Ambiguity(message, choices))
    rows, meanings, matches, reads = list[PlanRow](), dict[int, str](), dict[str, NameMatch](), []
    about_columns: list[Ambiguity] = []
    for place, table in enumerate(tables):
        cells.in_force = said_of_table(cells, tables, place, named)
        spread_merged(cells, table, formats)
        before = len(cells.asked)
        with offering_weeks(cells.rows, named):
            roles = column_roles(cells, table, known, card, mapping)
        about_columns += cells.asked[before:]
        cells.open_columns = {at for each in cells.asked[before:] for _, at in each.cells} - {
            *roles.by_column
        }
        coloured = _coloured(table, roles[PlanRole.NAME], formats.fills)
        reader = RowReader(cells, table, roles, card, mapping, survey, meant)
        reads.append(read := TableReader(reader).read(coloured))
        rows += read.rows
        matches |= read.matches
        meanings |= dict.fromkeys(table.header, HEADER) | read.other_rows
    cells.in_force = said_of_table(cells, tables, 0, named)
    meanings |= {row.row: row.meaning for row in rows}
    remarks = {row: texts[0] for row, texts in grid.filled_rows.items() if row not in meanings}
    terms = {row: text for row, text in remarks.items() if any(terms_in(text, name) for name in matches)}
    plan = _plan(sheet.name, tables, rows, card, list(terms.values()))
    settled = {*(row for row in meant if meant[row] != BOOKED), *terms, *own_notes.intersection(remarks)}
    alone = (row for row in named if row in tables[-1].body and sum(map(bool, cells.rows[row])) == 1)
    settled |= {row for row in alone if row not in meanings}
    asked, cells.asked = cells.asked, []
    accountant = Accountant(cells, reads, settled, formats, TextGrammar(survey.media, card), asked)
    accountant.ask_about_sentences(ask_about_sheets(cells, sheet.others, survey))
    cells.asked += about_columns
    for read in reads:
        check_money_units(cells, read)
    check_letter_m(cells, reads, survey.universe)
    accountant.ask_about_sheet_name(is_chosen=mapping.sheet is not None)
    accountant.ask_about_text()
    accountant.ask_about_formats({name.upper() for name, text in mapping.cells if text in ("-", "0")})
    cells.asked += asked
    if plan:
        check_plan(cells, reads, plan, card, formats.remarks, is_started=bool(mapping.start))
        if costs := costs_on_sheets(cells, sheet.others, plan.dates):
            plan = _plan(sheet.name, tables, [*rows, *costs], card, list(terms.values()))
    elif not cells.asked:
        cells.ask(
            (tables[0].body.start, reads[0].roles[PlanRole.NAME]),
            f"None of the plan's names is a vehicle in {survey.name}, or their rows are all left out.",
        )
    for row, texts in grid.filled_rows.items():
        if row not in {*meanings, *meant} and (said := figures_named(" ".join(texts))):
            following = next((each for each in rows if each.row > row), None)
            meanings |= {row: ""} if following and following.meaning == said else {}
    reading = _reading(cells, reads, meanings | dict.fromkeys(terms, ""))
    keep = _answers_to_keep(sheet, grid, tables[0], mapping)
    notes = _notes(matches, survey, reads, plan, card)
    notes += ("The sheet is shown turned, with its vehicles down the side.",) * (turned is not sheet.grid)
    further = {(r.name, r.vehicle.id) for r in rows if r.vehicle and r.vehicle.id != matches[r.name].vehicle}
    shown = [*matches.values(), *(NameMatch(*pair, exact=True) for pair in sorted(further))]
    return PlanDraft(reading, plan, tuple(match for match in shown if match.name), notes, keep)


def _tables(cells: PlanCells, named: Collection[int], near: date, mapping: SheetMapping) -> list[PlanTable]:
    """Find the tables, and ask about numbered headings if no heading gives the first its dates."""
    try:
        tables = find_tables(cells.rows, named, near, mapping)
    except NoPlan:
        ask_about_numbered_headings(cells, named, near)
        raise
    roles = {*dict(mapping.columns).values(), *(proposed_role(label)[0] for label in tables[0].labels)}
    if not tables[0].spans and PlanRole.DATE not in roles:
        ask_about_numbered_headings(cells, named, near)
    return tables


def _check_answers(mapping: SheetMapping) -> None:
    if mapping.figures not in (None, *FIGURES):
        raise InputError(f'"figures" must be one of {", ".join(FIGURES)}, not {mapping.figures!r}.')
    if wrong := set(dict(mapping.texts).values()) - set(TEXT_MEANINGS):
        raise InputError(f"A text is one of {', '.join(TEXT_MEANINGS)}, not {wrong.pop()!r}.")
    if mapping.start is not None and not (is_date(mapping.start) and has_year(mapping.start)):
        raise InputError(f'"start" must be a date such as 5 Apr 2027, not {mapping.start!r}.')


def _coloured(table: PlanTable, name_at: int, fills: Mapping[Cell, str]) -> list[Cell]:
    """List the coloured cells. A colour that runs through a row's name and all its dates is only a band."""
    bands = {row for row in table.body if len({fills.get((row, at)) for at in (name_at, *table.spans)}) == 1}
    return [cell for cell in fills if cell[0] not in bands]


def _answers_to_keep(
    sheet: PlanSheet, grid: SheetGrid, table: PlanTable, mapping: SheetMapping
) -> SheetMapping:
    """Pick the answers that hold for the next file with the headings of this first `table`."""
    headings = tuple(label for at, label in enumerate(table.labels) if at not in {*table.spans, *table.parts})
    written = {*_texts(sheet), *headings}
    out = {rule.row - 1 for rule in mapping.rows if rule.meaning == UNUSED}.intersection(table.body)
    # A column that told which rows to leave out may do so again, so it is not kept as unused.
    telling = {
        (label.casefold(), UNUSED)
        for label, column in zip(table.labels, grid.columns, strict=True)
        if out and set(map(column.text, out)) - {"", *(column.text(at) for at in table.body if at not in out)}
    }
    keep = SheetMapping(
        columns=tuple(pair for pair in mapping.columns if (pair[0].casefold(), pair[1]) not in telling),
        rows=kept_rows(grid, mapping.rows),
        matches=tuple(pair for pair in dict(mapping.matches).items() if pair[1]),
        headings=headings,
        texts=tuple(pair for pair in dict(mapping.texts).items() if pair[0] in written),
    )
    if len(headings) >= _TELLING_HEADINGS:
        keep = replace(keep, figures=mapping.figures, day_first=mapping.day_first)
    return keep


def _plan(
    name: str, tables: Sequence[PlanTable], rows: Sequence[PlanRow], card: RateCard, terms: Sequence[str]
) -> Plan | None:
    spans = [span for table in tables for span in table.spans.values()]
    spans += [purchase.dates for row in rows for purchase in row.purchases]
    if not (rows and spans):
        return None
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    return with_rows(Plan(name, start, end, period=tables[0].period), rows, card, terms)


def _reading(cells: PlanCells, reads: Sequence[ReadTable], meanings: Mapping[int, str]) -> SheetReading:
    """Describe the sheet. A column has the meaning that the first table to use it gives it."""
    grid, table, columns = cells.grid, reads[0].table, dict[int, tuple[str, str]]()
    for read in reversed(reads):
        used = {at: name for row in read.rows for at, name in row.terms.items()}
        idle = _idle_roles(read) if not cells.asked else ()
        used |= {at: role.value for at, role in read.roles.by_column.items() if role not in idle}
        used |= dict.fromkeys(read.table.weekdays, "Weekday")
        used |= dict.fromkeys(read.table.spans, "Period") | dict.fromkeys(
            read.table.costs.values(), "Its cost"
        )
        columns |= {at: (read.table.labels[at], meaning) for at, meaning in used.items()}
    for at, label in enumerate(table.labels):
        if any(row[at] for row in cells.rows[table.header.start :]):
            columns.setdefault(at, (label, UNUSED))
    columns = dict(sorted(columns.items()))
    left = tuple(
        name
        for name in grid.sheets
        if (grid.sheet != ALL_SHEETS or name not in grid.columns[0].texts) and cells.said.get(name) != COST
    )
    rows = {row: meanings.get(row, UNUSED) for row in grid.filled_rows if row not in table.header}
    asked = tuple({ambiguity.message: ambiguity for ambiguity in cells.asked}.values())
    unused = unused_parts(replace(grid, sheets=left), columns, rows)
    return SheetReading(grid, table.header, columns, rows, "", COLUMN_NAMES, ROW_NAMES, asked, unused)


def _idle_roles(read: ReadTable) -> set[PlanRole]:
    """Find the quantities and prices that count what no row buys, as rating points beside spots do."""
    kinds = {row.kind for row in read.rows}
    idle = {role for kind, own in OWN_PRICE.items() if kind not in kinds for role in (own, PlanRole(kind))}
    idle |= {PlanRole.INSERTIONS} - {*map(PlanRole, kinds - {LineKind.COST})}
    bought = {each.column for row in read.rows for each in row.purchases}
    return {role for role in (*idle, PlanRole.PER_MONTH) if read.roles.get(role) not in bought}


def _notes(
    matches: Mapping[str, NameMatch],
    survey: Survey,
    reads: Sequence[ReadTable],
    plan: Plan | None,
    card: RateCard,
) -> tuple[str, ...]:
    rows = [row for read in reads for row in read.rows]
    found = [match for name, match in matches.items() if name]
    unpriced = cost_plan(plan, card).unpriced if plan else ()
    lists = {
        "Left out, as no vehicle has the name": [match.name for match in found if not match.vehicle],
        "Kept as costs, with no audience": [match.name for match in found if match.vehicle == AS_COST],
        "Matched by a similar name": [
            f"{m.name} as {survey.by_id[m.vehicle].name}"
            for m in found
            if m.vehicle in survey.by_id and not m.exact
        ],
        "Bought in each vehicle named": [
            b.name for a, b in pairwise(rows) if a.row == b.row and a.vehicle != b.vehicle and b.vehicle
        ],
        "Bought with the money given, at the row's price or the rate card's": [
            r.name for r in rows if r.meaning == "spend"
        ],
        "Moved to the issue then on sale, by the vehicle's on-sale dates": [
            f"{name} from {day_in_words(written)} to {day_in_words(day)}"
            for name, written, day in (moved_dates(plan, rows) if plan else ())
        ],
        "Gross or list price not kept, as only a booked row holds one": [
            r.name
            for read in reads
            if read.roles.keys() & {PlanRole.GROSS, PlanRole.LIST_PRICE}
            for r in read.rows
            if r.status is BookingStatus.PLANNED and r.money.gross and r.money.gross != r.net
        ],
        "Planned, as only what has a price can be booked": [
            r.name
            for r in rows
            if r.status is BookingStatus.BOOKED and r.vehicle and r.vehicle.id in unpriced
        ],
    }
    return tuple(
        f"{what}: {listed(list(dict.fromkeys(names)), 30)}." for what, names in lists.items() if names
    )
