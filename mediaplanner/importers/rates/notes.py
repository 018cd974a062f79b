"""The lines of a card that are no row of prices: those that apply to every price, and those that might."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import states_basis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import parse_amounts, same_currency
from mediaplanner.importers.rates import table
from mediaplanner.importers.rates.currency import currency_of, may_be_length
from mediaplanner.importers.rates.factors import PRICES_IN, is_small, readings, scale_for_all
from mediaplanner.importers.rates.headings import RateRole, read_heading
from mediaplanner.importers.rates.layout import SUMMARY
from mediaplanner.importers.rates.price_bases import basis_for_all, possible_bases
from mediaplanner.importers.rates.prices import DISCOUNTS
from mediaplanner.importers.rates.qualifiers import (
    FOOTNOTE_MARK,
    ends_in_measure,
    has_figure,
    is_address,
    is_per_measure,
    is_sentence,
    likely_scale,
    may_scale,
    noted_currency,
    qualifies,
    sentences,
)
from mediaplanner.importers.rates.sources import RateSheet
from mediaplanner.importers.rates.table import COMMISSION, DISCOUNT, RateColumn, RateLayout, meaning, rows_are
from mediaplanner.importers.rates.terms import PERCENT, share_in
from mediaplanner.importers.rates.tiers import written_steps
from mediaplanner.importers.rates.totals import differ
from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.importers.sheets import CodedColumn

_PART = r"(standard )?(agency )?(commission|[\d.,]+ ?%)\W*"
_COMES_OFF = re.compile(
    rf"(less |.*\b(subject to|gross|including|includes?) (an? )?)?\W*{_PART}(of |is )?{_PART}"
)
_IS_OFF = re.compile(r"\b(net|nett|netto|already|after ([\d.,]+ ?% )?(agency )?(commission|discounts?))\b")
_TERMS = re.compile(r"commission|provision|discount|rebate|rabatt|remise|korting|\boff\b")
_SEASON = re.compile(r"(?i)\b(20\d\d|q[1-4]|from|until|valid|peak|season|editions?)\b")


def stated_terms(layout: RateLayout) -> dict[int, tuple[str, float]]:
    """Find the notes that take a commission or a discount off every price, as worded or as answered."""
    terms = {}
    for row, text in layout.remarks.items():
        line, meant = text.casefold(), layout.given.get(row)
        if meant in (COMMISSION, DISCOUNT):
            terms[row] = meant, share_on(layout, row)
        elif not meant and _COMES_OFF.fullmatch(line) and "%" in line and "commission" in line:
            terms[row] = COMMISSION, share_on(layout, row)
    own = {row: term for row, term in terms.items() if row not in layout.given}
    if len(set(own.values())) > 1 or any(map(layout.is_among_prices, own)):  # It may be one section's.
        return {row: term for row, term in terms.items() if row not in own}
    return terms


def share_on(layout: RateLayout, row: int) -> float:
    """Read a note's percentage: of several, the nearest to a word such as "discount"."""
    line = _with_percent(layout.remarks[row].casefold())
    figures, word = list(re.finditer(PERCENT, line)), _TERMS.search(line)
    if not figures:
        raise InputError(f"Row {row + 1} holds no percentage, so it cannot be the {layout.given[row]}.")
    return share_in(min(figures, key=lambda figure: abs(figure.start() - (word.start() if word else 0))))


def _with_percent(line: str) -> str:
    """Write the lone figure of a line such as "Discount 15" or "Remise 0.15" as a percentage."""
    if not (found := re.fullmatch(r"([^\d%]+ )(\d\d?(?:\.\d+)?)", line)):
        return line
    return f"{found[1]}{float(found[2]) * (100 if float(found[2]) < 1 else 1):g}%"


def stated_factor(layout: RateLayout) -> float:
    """Return what the notes that the planner has called a surcharge or a tax multiply every price by."""
    powers = {
        row: {table.SURCHARGE: 1, table.TAX: -1}.get(layout.given.get(row, "")) for row in layout.remarks
    }
    return float(np.prod([(1 + share_on(layout, row)) ** power for row, power in powers.items() if power]))


def ask_about_notes(
    sheet: RateSheet, layout: RateLayout, chosen: Sequence[RateColumn], named: Collection[int]
) -> Iterator[Ambiguity]:
    """Ask about each line that could change a price and is not understood. `named` rows name a vehicle."""
    grid, lines, terms = sheet.grid, layout.remarks, stated_terms(layout)
    applied = {row for row in lines if scale_for_all(layout, row) > 1 or basis_for_all(lines[row])}
    shared, bases = (applied | terms.keys()).intersection(sheet.shared), possible_bases(layout, chosen)
    understood = {*layout.given, *(r for r in lines if lines[r] in layout.meant)}
    marked = [*layout.names, *(text for f in layout.fields for text in (f.label, *f.cells.texts))]
    marks = set(FOOTNOTE_MARK.findall("".join(marked)))
    unsure = {row for row, text in lines.items() if may_be_length(text)}
    outer = {row: text for row, text in lines.items() if not (layout.is_among_prices(row) or row in unsure)}
    currency = currency_of(replace(layout, remarks=outer), chosen)

    dividing = _dividing_headings(sheet, layout, named)

    def is_doubted(row: int) -> bool:
        parts = [] if is_address(lines[row]) else sentences(lines[row])
        if row in terms and row not in shared:  # Its last sentence gives the term.
            return any(_may_matter(part, [], layout, row, chosen, row in named) for part in parts[:-1])
        if len(parts) > 1 and any(_may_matter(part, [], layout, row, chosen, row in named) for part in parts):
            return True
        own = noted_currency(lines[row])
        is_foreign = own and not (currency and same_currency(own, currency))
        is_marked = lines[row][0] in marks or row in bases or row in shared or row in dividing
        return bool(
            is_marked
            or is_foreign
            or _may_matter(lines[row], grid.row(row), layout, row, chosen, row in named)
        )

    doubted = [row for row in lines if row not in understood and is_doubted(row)]
    for row in doubted:
        choices = [*_readings(layout, row, chosen), rows_are("Leave the prices as they are", [row])]
        if row in shared & applied:
            choices.insert(0, rows_are("It holds for this table", [row], table.NOTE))
        elif row in applied and basis_for_all(lines[row]):
            choices.insert(0, rows_are("It only says what the prices are for", [row], table.NOTE))
        if row in unsure and not currency:
            choices.insert(0, rows_are("It gives the currency", [row], table.NOTE))
        if row in bases:
            choices.insert(0, rows_are(f"Each price is {bases[row]}", [row], table.BASIS))
        if (below := [other for other in layout.rows if other > row]) and row >= layout.header.stop:
            end = min((other for other in lines if other > below[0]), default=grid.height)
            choices.append(rows_are("Leave out the rows under it", [row, *(r for r in below if r < end)]))
            choices.append(rows_are("It is the unit of the rows under it", [row], table.SECTION))
        if row in dividing and len(heads := [other for other in doubted if other in dividing]) > 1:
            choices.append(rows_are(f"All {len(heads)} such headings are units", heads, table.SECTION))
        if row - 1 in layout.rows and any(grid.columns[f.position].text(row) for f in chosen):
            choices.append(rows_are("It prices the vehicle above", [row], table.PRICES))
        if len(doubted) > 1:
            choices.append(rows_are(f"None of the {len(doubted)} notes changes a price", doubted))
        message = f'Row {row + 1} says "{lines[row][:200]}". Does it change the prices?'
        yield Ambiguity(message, tuple(choices), cells=((row, 0),))


def _dividing_headings(sheet: RateSheet, layout: RateLayout, named: Collection[int]) -> set[int]:
    """Find the lone cells that head a block of rows with a vehicle that another block has too."""
    heads = [
        row
        for row, text in sorted(layout.remarks.items())
        if row >= layout.header.stop and row not in named and row not in layout.sections
        if text in sheet.grid.row(row) and not (SUMMARY.match(text) or states_basis(text))
    ]
    blocks: dict[str, set[int]] = {}
    for row, name in zip(layout.rows, layout.names, strict=True):
        if row in named:
            blocks.setdefault(name.casefold(), set()).add(bisect(heads, row))
    return {heads[block - 1] for own in blocks.values() if len(own) > 1 for block in own if block}


def _may_matter(
    text: str, cells: list[str], layout: RateLayout, row: int, chosen: Sequence[RateColumn], is_named: bool
) -> bool:
    """Whether a line with its `cells`, or one of its sentences with none, could change a price."""
    line, is_section = text.casefold(), layout.header.stop <= row < max(layout.priced_rows, default=0)
    if (SUMMARY.match(text) and not _TERMS.search(line)) or is_address(text):
        return False
    if _IS_OFF.search(line) and not re.search(r"net of (vat|tax)", line) and not chosen[0].heading.is_net:
        if is_section or any(map(layout.having, DISCOUNTS)) or stated_terms(layout):
            return True
        if not re.search(r"\b(less|subject|further|before|gross|add)\b", line):
            return qualifies(re.sub(rf"{PERCENT}|{_TERMS.pattern}", "", line), has_amounts=True)
    elif "commission" in line and (layout.having(RateRole.COMMISSION) or ("no " in line and "%" not in line)):
        return qualifies(re.sub(rf"{PERCENT}|commission", "", line), has_amounts=True)
    is_scale = scale_for_all(layout, row) > 1 and PRICES_IN.search(text)
    if is_scale or basis_for_all(text) or (is_section and states_basis(text)):
        return "%" in line
    is_size = read_heading(line.removesuffix("s")).is_sized and not layout.having(RateRole.UNIT)
    if is_section and (_SEASON.search(line) or is_size):
        return True
    if ends_in_measure(text) and is_small(layout, chosen):
        return True
    amounts = parse_amounts(CodedColumn.of(cells[field.position] for field in chosen if cells)).values
    if row >= layout.header.stop and np.any(amounts > 0):  # It is their total, or a price with no vehicle.
        totals = np.nansum([field.amounts for field in chosen], axis=1)
        return bool(differ(amounts, totals).any()) or qualifies(line)
    is_prose = row not in layout.header and any(map(is_sentence, cells or [text]))
    return is_prose or (has_figure(text) and not is_named) or qualifies(line, has_amounts=True)


def _readings(layout: RateLayout, row: int, chosen: Sequence[RateColumn]) -> Iterator[Resolution]:
    line = _with_percent(layout.remarks[row].casefold())
    if written_steps(line):
        yield rows_are("It is a volume discount on every price", [row], table.VOLUME)
    if re.search(PERCENT, line):
        share = f"{share_on(layout, row):.1%}".replace(".0%", "%")
        off = COMMISSION if re.search(r"(commission|provision)\b", line) else DISCOUNT
        labels = {off: f"Take {share} off every price"} if share_on(layout, row) < 1 else {}
        if not _TERMS.search(line):
            labels[table.SURCHARGE] = f"Add {share} to every price"
            labels[table.TAX] = f"Prices include {share} tax: remove it"
        yield from (rows_are(label, [row], kind) for kind, label in labels.items())
    if is_per_measure(line) and not may_scale(line) and not layout.is_among_prices(row):
        yield from list(readings([layout.remarks[row]], ""))[1:]
    if may_scale(line) or (is_small(layout, chosen) and "%" not in line and not is_per_measure(line)):
        unit = f"units of {likely_scale(line):,.0f}" if likely_scale(line) > 1e3 else "thousands"
        yield rows_are(f"All prices are in {unit}", [row], table.THOUSANDS)
    if _IS_OFF.search(line):
        net = meaning("Nothing more comes off", dict.fromkeys(chosen, RateRole.NET))
        yield Resolution(net.label, {**net.answer, "rows": {row + 1: UNUSED}})
