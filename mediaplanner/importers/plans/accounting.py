"""Every filled cell that reading the lines did not use: it is harmless, or it is asked about."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product, takewhile

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.import_answers import ImportAnswer
from mediaplanner.domain.phrases import listed, quoted
from mediaplanner.domain.plan import LineKind, Period
from mediaplanner.domain.price_basis import states_basis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.plans.cells import (
    DASHES,
    TICKS,
    PlanCells,
    column_as,
    deduction_choices,
    retyped,
    rows_out,
    texts_as,
)
from mediaplanner.importers.plans.dates import SAYS_ENDING, is_week, precedes
from mediaplanner.importers.plans.layout import is_dating, years_in
from mediaplanner.importers.plans.lines import BONUS
from mediaplanner.importers.plans.list_dates import redated, whole_span
from mediaplanner.importers.plans.meanings import (
    BOOKED,
    DATED,
    FLAT,
    IMPRESSIONS,
    IN_THOUSANDS,
    ONE_EACH,
    SPEND,
    PlanRole,
    cost_periods,
    figures_named,
    percentage_in,
    proposed_role,
    scale_of,
    status_named,
    without_figures,
)
from mediaplanner.importers.plans.money import FREE
from mediaplanner.importers.plans.remarks import (
    QUALIFIES,
    TextGrammar,
    bears_on_plan,
    days_named,
    is_english_heading,
    is_label,
    must_be_alike,
    words_in,
)
from mediaplanner.importers.plans.table_reader import ReadTable
from mediaplanner.importers.review import Ambiguity, Cell, Resolution
from mediaplanner.importers.sheets.cell_formats import UNCALCULATED, CellFormats
from mediaplanner.importers.sheets.grid import SheetGrid, cell_name

_TITLE_ROWS, _MOST_CHOICES, _MOST_QUOTED = 2, 4, 12
_IN_WEEKS = (LineKind.INSERTIONS, LineKind.RATING_POINTS)
_AS_READ = "The plan is right as read"
_WHAT_TO_DO = "Does that change the plan? Cells can be typed over, and rows left out."
_CHECKED_TOTAL = re.compile(r"(?i)(weekly|monthly) spend|total incl?\.? vat")
_SIGNS = re.compile(r"^\(|[^\w\s,.:/&'’()–-]")
_SEVERAL = re.compile(r"(?i)^\d\d? ?[x×] ")


def _is_reference(filled: Sequence[tuple[int, str]]) -> bool:
    """Whether a row is only a code under a label that a column could have unused, as "Order no: 4471" is."""
    label, _, code = ":".join(text.removesuffix(":") for _, text in filled).partition(":")
    is_code = re.fullmatch(r"[A-Z#/-]*\d[A-Z\d/-]{3,}", code.strip()) and not days_named(code)
    return bool(is_code) and proposed_role(label)[0] is PlanRole.NOT_USED


class Accountant:
    """Goes through a sheet whose `tables` have been read. `settled` are the rows that need no account.

    `asked` are the questions that reading the tables raised.
    """

    def __init__(
        self,
        cells: PlanCells,
        tables: Sequence[ReadTable],
        settled: Collection[int],
        formats: CellFormats,
        grammar: TextGrammar,
        asked: Iterable[Ambiguity],
    ) -> None:
        self._cells, self._tables, self._settled, self._grammar = cells, tables, settled, grammar
        self._formats = formats
        self._asked = {cell for question in asked for cell in question.cells}
        self._lines = {line.row: line for read in tables for line in read.rows[::-1]}

    def ask_about_sentences(self, others: Sequence[SheetGrid]) -> None:
        """Ask about what other sheets say of the figures."""
        cells = self._cells
        columns = (column for grid in others if grid.sheet not in cells.said for column in grid.columns)
        sentences = (text for each in columns for text in each.texts if " " in text or currency_in(text))
        odd = [text for text in sentences if not (text in cells.said or self._grammar.is_name(text))]
        if texts := list(dict.fromkeys(odd))[:_MOST_QUOTED]:
            choices = (texts_as(_AS_READ, texts, UNUSED), *self._meanings_of(*texts))
            cells.asked.append(Ambiguity(f"Another sheet says {quoted(texts)}. {_WHAT_TO_DO}", choices))

    def ask_about_sheet_name(self, *, is_chosen: bool) -> None:
        """Ask about a sheet's name that speaks of its figures. A chosen one may be an option."""
        name, read = self._cells.grid.sheet, self._tables[0]
        rest = self._unread(name, read, read.table.body)
        rest = without_figures(rest, with_scale=False) if not read.table.spans else rest
        rest = re.sub(r"(?i)option\w*|alternat\w*|scenar\w*|variant\w*", "", rest) if is_chosen else rest
        is_odd = bears_on_plan(rest) or self._grammar.is_other_money(rest)
        if is_odd and name not in {*self._cells.said, *self._grammar.vehicles}:
            choices = (texts_as(_AS_READ, [name], UNUSED), *self._meanings_of(name))
            self._cells.asked.append(Ambiguity(f'The sheet is called "{name}". {_WHAT_TO_DO}', choices))

    def ask_about_text(self) -> None:
        """Ask about the columns, headings, titles and notes that are outside the grammar."""
        cells, loose, headings = self._cells, dict[Cell, str](), dict[Cell, list[int]]()
        done = {*self._settled, *self._lines}
        for read in self._tables:
            self._ask_about_columns(read)
            loose |= self._in_header(read)
            done |= {*read.table.header, *read.named}
            for row in read.other_rows:
                done.add(row)
                loose |= {(row, at): text for at, text in self._beside_total(row)}
        for row in (row for row in cells.grid.filled_rows if row not in done):
            read = next(read for read in self._tables if read.table.body.stop > row)
            under, is_top = self._under(row), row < self._tables[0].table.header.start
            if under and not self._lines.keys() & under:
                continue
            is_heading = under and (not is_top or (len(self._tables) > 1 and row + 1 in read.table.header))
            for at, text in self._odd_texts(row, read, under):
                if is_heading and at <= read.roles[PlanRole.NAME] and scale_of(text) == 1:
                    headings[row, at] = under
                else:
                    loose[row, at] = text
        self._ask_about_headings(headings)
        self._ask_about_remarks(loose)

    def _odd_texts(self, row: int, read: ReadTable, under: Sequence[int]) -> Iterator[tuple[int, str]]:
        """Find what is outside the grammar in a row of titles, headings or notes."""
        cells, grammar = self._cells, self._grammar
        filled = [(at, text) for at, text in enumerate(cells.rows[row]) if words_in(text)]
        is_top, label = row < self._tables[0].table.header.start, ""
        years = {
            each.dates.start.year for at in under if at in self._lines for each in self._lines[at].purchases
        }
        for at, text in filled if not (is_top and _is_reference(filled)) else ():
            rest = self._unread(text, read, under)
            if is_label(start := text.partition(":")[0]) and (label or at == filled[0][0]):
                label = start.casefold() * (len(filled) > 1 or ":" in text)
            if label and (is_top or label == "source"):
                has_figure = re.search("budget|version", label)
                is_harmless = grammar.is_name(re.sub(r"\d[\d,. ]*[km]?\b", "", rest) if has_figure else rest)
            elif is_top:
                is_harmless = grammar.is_known(rest) or self._is_title(row, text, read, under)
            else:
                is_harmless = (
                    grammar.is_known(rest)
                    and years_in([text]) <= years
                    and (bool(under) or not re.search(r"\d", rest))
                )
            if not (is_harmless or text in cells.said):
                yield at, text

    def _is_title(self, row: int, text: str, read: ReadTable, under: Sequence[int]) -> bool:
        """Whether a text in the top rows only names the plan.

        The words that bear on a plan are looked for in English. So in the second row, and over headings in
        another language, a word that is not known must be written as a name is.
        """
        top = list(islice(self._cells.grid.filled_rows, _TITLE_ROWS))
        if row not in top or not self._grammar.is_title(rest := self._unread(text, read, under)):
            return False
        # Words beside a measure that was read may qualify it, as "Cumulative" does.
        for part in re.split(r" [-–—|·] |: ", text) if read.table.spans else ():
            left = self._unread(part, read, under)
            if figures_named(part) != figures_named(left) and not self._grammar.is_known(left):
                return False
        is_english = is_english_heading(read.table.labels[read.roles[PlanRole.NAME]])
        if row == top[0]:
            return is_english or self._grammar.has_only_names(rest)
        return is_english and self._grammar.has_only_names(rest)

    def ask_about_formats(self, emptied: Collection[str]) -> None:
        """Ask about the used cells that are struck out, hidden or not calculated, and about comments.

        `emptied` names the cells that the planner has left out or made 0, whose comments go with them.
        """
        cells, formats, marked = self._cells, self._formats, defaultdict[str, list[Cell]](list)
        for read in self._tables:
            used = {*read.table.dated, *read.table.weekdays, *read.roles.by_column}
            for (row, at), mark in formats.marks.items():
                is_open = (cells.text(row, at) in DASHES) == (mark == UNCALCULATED)
                is_live = row in self._lines and not self._lines[row].is_cancelled
                if row in read.table.body and at in used and is_open and is_live:
                    marked[mark].append((row, at))
        for mark, found in marked.items():
            others = [retyped("Leave the cells out", found, "-"), rows_out("Leave their rows out", found)]
            names = listed([cell_name(*cell) for cell in found], _MOST_QUOTED)
            problem, label = f"it is {mark} ({names}). Does that count?", "They count"
            if mark == UNCALCULATED:
                problem, label = f"it is {mark} ({names}). Save the file from Excel.", "Read them as empty"
            is_named = any(
                (row, read.roles[PlanRole.NAME]) in found for read in self._tables for row, _ in found
            )
            cells.confirm(mark, found, problem, label, *others[is_named:] * (mark != UNCALCULATED))
        odd = {cell: text for cell, text in formats.remarks.items() if not self._grammar.is_known(text)}
        gone = {cell for cell in odd if cell[0] in self._settled or cell_name(*cell) in emptied}
        self._ask_about_remarks({cell: text for cell, text in odd.items() if cell not in gone})

    def _ask_about_remarks(self, remarks: Mapping[Cell, str]) -> None:
        """Ask about some texts together, with an answer for each thing that the first may mean."""
        if not (remarks := {cell: text for cell, text in remarks.items() if text not in self._cells.said}):
            return
        (cell, *others), texts = remarks, list(dict.fromkeys(remarks.values()))[:_MOST_QUOTED]
        choices = [texts_as(_AS_READ, texts, UNUSED)]
        if cell[0] in self._lines:
            in_lines = {at: text for at, text in remarks.items() if at[0] in self._lines}
            choices += self._for_rows_with(in_lines)
            choices.append(
                retyped("Leave out that cell", [at for at in in_lines if in_lines[at] == texts[0]], "-")
            )
        else:
            choices += self._meanings_of(*texts)
            for at, text in islice(remarks.items(), _MOST_QUOTED):
                choices += self._as_legend(at, text)
            if percentage_in(self._cells.rows[cell[0]]) and any(
                cell[0] in read.table.body[1:] for read in self._tables
            ):
                choices += deduction_choices(cell[0])
        self._cells.ask(cell, f"the sheet says {quoted(texts)}. {_WHAT_TO_DO}", *choices, also=others)

    def _meanings_of(self, *texts: str) -> list[Resolution]:
        """Offer what titles or notes may say of the whole plan: a scale is said by the one that has it."""
        text, scaled = texts[0], next((each for each in texts if scale_of(each) == 1e3), texts[0])
        table, roles = self._tables[0].table, self._tables[0].roles
        choices = [texts_as("Money is in thousands", [scaled], IN_THOUSANDS[SPEND])]
        if any(line.kind is LineKind.IMPRESSIONS for line in self._lines.values()):
            both = {scaled: IN_THOUSANDS[SPEND], "(few impressions)": IN_THOUSANDS[IMPRESSIONS]}
            choices += [
                texts_as("Impressions are in thousands", [scaled], IN_THOUSANDS[IMPRESSIONS]),
                Resolution("Both are in thousands", {"texts": both}),
            ]
        weekly = texts_as("Quantities are for each week", [text], Period.WEEK.value)
        choices += [weekly] * bool(table.spans or roles.keys() & {PlanRole.END, PlanRole.WEEKS})
        return [*choices, texts_as("Every row is booked", [text], BOOKED)]

    def _as_legend(self, cell: Cell, text: str) -> list[Resolution]:
        """Offer to leave out, or to book, what has the colour of a note or of the cell before it."""
        fill = self._formats.fills.get(cell) or self._formats.fills.get((cell[0], cell[1] - 1))
        same = [at for at, own in self._formats.fills.items() if own == fill and at[0] in self._lines]
        is_dated = all(at in self._tables[0].table.spans for _, at in same)
        out = retyped("", same, "-") if is_dated else rows_out("", same)
        choices = [Resolution(f'Leave out the colour of "{text}"', {**out.answer, "texts": {text: UNUSED}})]
        if not is_dated or all(
            (row, each.column) in same for row, _ in same for each in self._lines[row].purchases
        ):
            booked: ImportAnswer = {"rows": {row + 1: BOOKED for row, _ in same}, "texts": {text: UNUSED}}
            choices.append(Resolution(f'The colour of "{text}" is booked', booked))
        return choices * bool(same)

    def _under(self, row: int) -> list[int]:
        """List the rows that a heading stands over: up to the next heading, or else the next table's."""
        for read in self._tables:
            own = {*read.named, *read.other_rows, *self._settled}
            if row < read.table.header.start:
                return [at for at in read.table.body if at in own]
            later = [at for at in read.table.body if at > row and any(self._cells.rows[at])]
            if row in read.table.body and own.intersection(later):
                return list(takewhile(own.__contains__, later))
        return []

    def _unread(self, text: str, read: ReadTable, under: Iterable[int]) -> str:
        """Take out of a heading the words that were read: what its rows count, in what scale and weeks."""
        meanings = {self._lines[row].meaning for row in under if row in self._lines}
        meanings |= {SPEND} if ONE_EACH in meanings else set()
        if read.table.spans and read.table.period is Period.WEEK:
            text = re.sub(
                r"(?i)weekly|(per|by|a) week|week (commencing|of)|w/c", "", SAYS_ENDING.sub("", text)
            )
        elif read.table.spans and read.table.period is Period.MONTH:
            text = re.sub(r"(?i)monthly|(per|by|a) month", "", text)
        figures = figures_named(text)
        if figures not in meanings:
            return text
        is_scaled = read.table.spans and figures in (SPEND, IMPRESSIONS) and scale_of(text) > 1
        return without_figures(text, with_scale=bool(is_scaled))

    def _in_header(self, read: ReadTable) -> dict[Cell, str]:
        """Find what a header says besides its columns' names and dates."""
        table, found = read.table, {}
        for row in table.header:
            for at, text in enumerate(self._cells.rows[row]):
                is_name = at not in table.spans and table.labels[at].startswith(text)
                if is_name and at == read.roles[PlanRole.NAME]:
                    is_harmless = self._grammar.is_name(self._unread(text, read, table.body))
                else:
                    is_harmless = is_name or text in table.dating or is_dating(text) or is_label(text)
                if not (is_harmless or self._grammar.is_known(self._unread(text, read, table.body))):
                    found[row, at] = text
        return found

    def _beside_total(self, row: int) -> list[tuple[int, str]]:
        """Find the remarks in a row that adds up others or gives their spend."""
        return [
            (at, text)
            for at, text in enumerate(self._cells.rows[row])
            if self._cells.number(row, at) is None and not (row in self._settled or text in self._cells.said)
            if text not in self._grammar.vehicles and not _CHECKED_TOTAL.fullmatch(text)
            if not self._grammar.is_name(without_figures(text, with_scale=bool(self._tables[0].table.spans)))
        ]

    def _ask_about_columns(self, read: ReadTable) -> None:
        cells, table = self._cells, read.table
        lines = [row for row in table.body if row in self._lines]
        remarks, name_at = dict[Cell, str](), read.roles[PlanRole.NAME]
        for row in lines:
            line = self._lines[row]
            remark = read.matches[line.name].remark if line.name in read.matches else ""
            signs = line.vehicle and set(_SIGNS.findall(line.name)) - set(line.vehicle.name)
            is_fee = line.vehicle is None and line.name in read.matches and not read.matches[line.name].exact
            if is_fee and row not in self._settled and not self._grammar.is_plain_fee(line.name):
                remarks[row, name_at] = line.name
            elif signs or not self._grammar.is_known(self._unread(remark, read, [row])):
                remarks[row, name_at] = remark or line.name
        for (at, role), row in product(read.roles.by_column.items(), lines):
            if not self._fits(read, (row, at), role):
                remarks[row, at] = cells.text(row, at)
        done = {*read.roles.by_column, *(at for _, at in self._asked)}
        for at in (at for at in table.side if at not in done):
            remarks |= self._in_unused_column(read, at, table.labels[at], lines)
        self._ask_about_remarks(remarks)

    def _in_unused_column(
        self, read: ReadTable, at: int, label: str, lines: Sequence[int]
    ) -> dict[Cell, str]:
        """Ask what a column is, if its cells may change their lines. Or return those, if they are remarks."""
        cells, grammar, role = self._cells, self._grammar, proposed_role(label)[0]
        texts = {
            row: text
            for row in lines
            if (text := cells.text(row, at)) not in cells.said and cells.number(row, at) is None
            if not self._is_read(text, read, row)
            if not (is_week(text) and role)
            if at not in self._lines[row].terms
        }
        is_settled = label.casefold() in cells.settled
        may_name = is_label(label, of_column=True) or role in (PlanRole.NAME, PlanRole.UNIT, PlanRole.DATE)
        kinds = {cells.text(row, at) for row in lines if self._lines[row].vehicle}
        sorts = must_be_alike(label) and len(kinds - {""}) > 1
        is_telling = role is None and not may_name and bears_on_plan(label)

        def is_unit(row: int, text: str) -> bool:
            line, unit = self._lines[row], cells.text(row, read.roles.get(PlanRole.UNIT))
            if line.vehicle and line.is_on_card and unit and role is PlanRole.UNIT:
                return text.casefold() != unit.casefold() and grammar.is_unit(text, line.vehicle)
            return bool(line.vehicle and not line.is_on_card and grammar.names_unit(text, line.vehicle))

        def is_odd(row: int, text: str) -> bool:
            if is_settled:
                return "cancel" in text.casefold() or text in grammar.vehicles
            if role is PlanRole.NOT_USED:
                is_money = not re.search(r"\d", text) and grammar.is_other_money(text)
                interval = vehicle.interval if (vehicle := self._lines[row].vehicle) else ""
                rest = text.casefold().replace(interval, "")
                is_remark = re.fullmatch(r"[^\d-]+|\d+ ?x", rest) and bears_on_plan(rest)
                return is_money or bool(status_named(text) or is_remark)
            if is_telling or is_unit(row, text) or QUALIFIES.search(text):
                return True
            if role not in DATED and (days := days_named(text)):
                seconds = [(each.dates.start + DAY).isoformat() for each in self._lines[row].purchases[:1]]
                if not all(precedes(day, second, read.table.near) for day, second in product(days, seconds)):
                    return True
            if sorts:
                return not ("type" in label.casefold() and grammar.is_known(text))
            return not (grammar.is_name if may_name else grammar.is_known)(text)

        odd = {(row, at): text for row, text in texts.items() if is_odd(row, text)}
        is_remark = may_name or role or re.search("(?i)note|comment|remark", label)
        if odd and not is_settled and (not is_remark or any(is_unit(row, odd[row, at]) for row, _ in odd)):
            self._ask_about_column(label, odd)
            return {}
        return odd

    def _is_read(self, text: str, read: ReadTable, row: int) -> bool:
        """Whether a cell of a line is empty, or only says what the line was read as."""
        is_basis = (states_basis(text) and len(words_in(text)) < 4) or FLAT.fullmatch(text)
        return (
            bool(is_basis) or not words_in(self._unread(text, read, [row])) or text == self._lines[row].name
        )

    def _fits(self, read: ReadTable, cell: Cell, role: PlanRole) -> bool:
        """Whether a line's cell holds what its column does, or a word that says nothing, as "n/a" does."""
        text, line, is_name = self._cells.text(*cell), self._lines[cell[0]], self._grammar.is_name
        if role is PlanRole.PACKAGE:
            return not (self._cells.is_open("packages") and bears_on_plan(BONUS.sub("", text)))
        if role in (PlanRole.NAME, PlanRole.STATUS, *DATED) or self._is_read(text, read, line.row):
            return True
        if role is PlanRole.UNIT:
            return line.is_on_card or is_name(re.sub(r"(?i)^\d+$|\bspot\b", "", _SEVERAL.sub("", text)))
        is_read = self._cells.number(*cell) is not None or text in TICKS or FREE.fullmatch(text)
        return (
            bool(is_read)
            or cell in self._asked
            or (" " not in text and is_name(text) and not days_named(text))
        )

    def _ask_about_column(self, label: str, found: Mapping[Cell, str]) -> None:
        texts = list(dict.fromkeys(found.values()))
        choices = [column_as(label, role) for role in (PlanRole.NOT_USED, PlanRole.STATUS, PlanRole.UNIT)]
        choices += [*self._for_rows_with(found), texts_as("These rows are right as read", texts, UNUSED)]
        first, *others = found
        self._cells.ask(first, f'"{label}" holds {quoted(texts)}. What is it?', *choices, also=others)

    def _for_rows_with(self, found: Mapping[Cell, str]) -> Iterator[Resolution]:
        """Offer what a text may mean for its rows: they do not count, are free, or cost so much a period."""
        for text in list(dict.fromkeys(found.values()))[:_MOST_CHOICES]:
            own = [cell for cell in found if found[cell] == text]
            read = next(read for read in self._tables if own[0][0] in read.table.body)
            roles, rest = read.roles, {cell_name(*cell): "-" for cell in own}
            yield rows_out(f'Leave out rows with "{text}"', own)
            weeks = [self._alternate_weeks(read, row) for row, _ in own]
            if all(weeks) and own[0][1] != roles[PlanRole.NAME]:
                typed = rest | {name: dates for each in weeks for name, dates in each.items()}
                yield Resolution(f'Rows with "{text}" run every other week', {"cells": typed})
            paid = [roles[role] for role in (PlanRole.PRICE, PlanRole.COST) if role in roles]
            if paid and own[0][1] != roles[PlanRole.NAME] and 2 * len(own) <= len(self._lines):
                free = {cell_name(row, at): "0" for row, _ in own for at in paid}
                yield Resolution(f'Rows with "{text}" are free', {"cells": rest | free})
            if roles.keys() >= {PlanRole.DATE, PlanRole.COST}:
                yield from (texts_as(caption, [text], said) for caption, said in cost_periods(text).items())

    def _alternate_weeks(self, read: ReadTable, row: int) -> dict[str, str]:
        """Write the cells that keep every other week of a list's row, if it runs unbroken for over two."""
        line = self._lines[row]
        bought = [each.dates for each in line.purchases if line.kind in _IN_WEEKS]
        if read.table.spans or row not in read.table.body or not bought:
            return {}
        if not 14 < (span := whole_span(bought)).days == sum(each.days for each in bought):
            return {}
        starts = (span.start + DAY * step for step in range(0, span.days, 14))
        return redated(read.roles, row, [(start, min(start + DAY * 6, span.end)) for start in starts])

    def _ask_about_headings(self, headings: Mapping[Cell, Sequence[int]]) -> None:
        if not headings:
            return
        texts = {cell: self._cells.text(*cell) for cell in list(headings)[:_MOST_QUOTED]}
        said = {text: BOOKED if status_named(text) == BOOKED else UNUSED for text in texts.values()}
        choices = [Resolution("All of them count", {"texts": said})]
        for cell, text in list(texts.items())[:_MOST_CHOICES]:
            others = {row + 1: UNUSED for other in texts if other[0] != cell[0] for row in headings[other]}
            choices += [Resolution(f'Only "{text}"', {"rows": others, "texts": {text: said[text]}})] * bool(
                others
            )
            if len(texts) != 2:
                choices += [rows_out(f'Leave out "{text}"', [(row, 0) for row in headings[cell]])]
        choices += [texts_as(f'"{text}" is booked', [text], BOOKED) for text in list(said)[:_MOST_CHOICES]]
        message = f"Do the rows under {quoted(list(texts.values()))} count as they stand?"
        self._cells.asked.append(Ambiguity(message, tuple(choices), cells=tuple(texts)))
