"""A rate card as it would be imported: its prices chosen and its names matched."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.price_basis import basis_of
from mediaplanner.domain.ratecard import Rate, RateCard
from mediaplanner.domain.sheet_mapping import RowRule, SheetMapping
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.money import split_words
from mediaplanner.importers.rates.currency import ask_about_currency, currency_of, possible_currencies
from mediaplanner.importers.rates.discounts import ask_about_percentages, deduction_notes, with_amounts_off
from mediaplanner.importers.rates.entries import RateEntry, read_entries
from mediaplanner.importers.rates.factors import factor_of
from mediaplanner.importers.rates.headings import RateRole, lone_count, read_heading
from mediaplanner.importers.rates.layout import check_prices, find_layout
from mediaplanner.importers.rates.leftovers import (
    ask_about_leftovers,
    ask_about_marks,
    ask_about_tables_side_by_side,
)
from mediaplanner.importers.rates.notes import ask_about_notes, stated_terms
from mediaplanner.importers.rates.plausibility import ask_about_high_prices, ask_about_tiny_prices
from mediaplanner.importers.rates.price_bases import (
    PRICED_BASES,
    ask_about_thousands,
    other_bases,
    possible_bases,
    with_bases,
)
from mediaplanner.importers.rates.prices import (
    ask_about_worded_blanks,
    choose_prices,
    named_prices,
    worded_blanks,
)
from mediaplanner.importers.rates.qualifiers import count_in
from mediaplanner.importers.rates.sheet_reading import reading_of
from mediaplanner.importers.rates.sources import NO_MAPPING, RateSheet
from mediaplanner.importers.rates.table import PRICES, TABLE, UNIT, RateLayout, meaning, rows_are
from mediaplanner.importers.rates.tiers import ask_about_tiers, with_volume_table
from mediaplanner.importers.rates.totals import with_totals
from mediaplanner.importers.rates.word_columns import is_plain_remark
from mediaplanner.importers.review import HEADER, Ambiguity, Resolution, SheetReading, kept_rows
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.sheets.grid import with_cells
from mediaplanner.importers.vehicle_names import NameMatch, match_names, name_key

Pairs = Sequence[tuple[RateEntry, NameMatch]]

_SAME_SUPPLIER = 0.6
_DAYPARTS = ("daypart", "slot")


@dataclass(frozen=True, eq=False)
class RateCardDraft:
    """A card as it would be imported, with the reading of its sheet and the questions still open.

    `entries` and `matches` go together, those that most need checking first. `described` are vehicles with
    the card's groups and intervals. `prices` are the headings that were taken, and `notes` say what was
    settled in a way that the planner may not expect. `parts` are the sheets or tables, if several were read.
    """

    reading: SheetReading
    card: RateCard = RateCard()  # noqa: RUF009 (frozen)
    entries: tuple[RateEntry, ...] = ()
    matches: tuple[NameMatch, ...] = ()
    by_hand: frozenset[str] = frozenset()
    described: tuple[Vehicle, ...] = ()
    prices: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    parts: Mapping[str, SheetReading] = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to choose or check."""
        doubts = self.reading.ambiguities or self.reading.unused or self.notes or self.described
        return all(match.exact for match in self.matches) and not doubts


def draft_table(
    sheet: RateSheet, survey: Survey, mapping: SheetMapping, prices: Sequence[str] | None, part: str
) -> RateCardDraft:
    """Read one table, which is the `part` of its file that has this name.

    Whatever stops the reading becomes its first question, so that the sheet can still be shown and mapped.
    """
    grid, layout, asked = sheet.grid, None, list[Ambiguity]()
    try:
        if sheet.problem:
            raise sheet.problem
        grid = with_cells(grid, mapping.cells)
        layout = find_layout(grid, mapping, survey.media, asked, sheet.name)
        layout = replace(layout, meant=_meant(mapping, sheet, layout, part), shown=sheet.formats)
        asked += ask_about_thousands(layout)
        layout = with_volume_table(grid, layout, survey.media, asked)
        layout = with_bases(with_totals(layout, asked))
        check_prices(layout)
        # Until these are answered, any other question would be about the wrong columns.
        early = ask_about_tables_side_by_side(layout) or (ask_about_tiers(layout) if prices is None else [])
        if not early:
            return _draft(replace(sheet, grid=grid), survey, with_amounts_off(layout), mapping, prices, asked)
    except InputError as error:
        if layout is None:
            return RateCardDraft(SheetReading.failed(grid, error))
        cpms = [own for own in layout.fields if basis_of(own.label) in PRICED_BASES and not layout.prices]
        choices = [meaning(f'The card sells by "{own.label}"', {own: RateRole.PRICE}) for own in cpms]
        early = ask_about_thousands(layout) or [Ambiguity(str(error), tuple(choices))]
    return RateCardDraft(reading_of(grid, layout, (), dict.fromkeys(layout.rows, PRICES), early))


def fits(mapping: SheetMapping, grid: SheetGrid) -> bool:
    """Whether kept answers are for a sheet like this one: it has most of their headings in one row."""
    known = set(mapping.headings)
    rows = ({" ".join(text.split()) for text in grid.row(row)} - {""} for row in range(min(grid.height, 40)))
    return any(len(known & row) > _SAME_SUPPLIER * max(len(known), len(row)) for row in rows)


def _draft(
    sheet: RateSheet,
    survey: Survey,
    layout: RateLayout,
    mapping: SheetMapping,
    prices: Sequence[str] | None,
    asked: list[Ambiguity],
) -> RateCardDraft:
    first = len(asked)
    fields = choose_prices(layout, asked) if prices is None else named_prices(layout, prices)
    if not layout.titles_across:
        ask_about_percentages(layout, fields, asked)
    terms = stated_terms(layout)
    entries, commission = read_entries(layout, fields, list(terms.values()), asked)
    asked += ask_about_high_prices(layout, fields)
    asked += ask_about_tiny_prices(layout, fields)
    asked += ask_about_leftovers(layout, fields, are_named=prices is not None)
    asked += ask_about_currency(layout, fields)
    asked += ask_about_marks(sheet, layout, fields)
    found = match_names([entry.name for entry in entries], survey.media, [entry.group for entry in entries])
    urgency = {match.name: (match.exact, not match.vehicle, not match.candidates) for match in found}
    by_hand = _by_hand(mapping, survey, [match.name for match in found])
    found = tuple(replace(m, vehicle=by_hand[m.name], exact=False) if m.name in by_hand else m for m in found)
    # A line with neither a price nor a vehicle is a section's title or a footnote.
    pairs = [pair for pair in zip(entries, found, strict=True) if pair[0].rates or pair[1].vehicle]
    bases, named = possible_bases(layout, fields), {entry.row - 1 for entry, _ in pairs}
    for question in ask_about_notes(sheet, layout, fields, named):  # The other answers depend on the basis.
        asked.insert(0 if question.cells[0][0] in {*bases, *sheet.shared} else len(asked), question)
    asked[first:first] = _about_inner_rows(sheet, layout, pairs)
    asked += _about_names([pair for pair in pairs if pair[0].name not in by_hand])
    rates = _rates([pair for pair in pairs if pair[1].vehicle], layout, asked)
    priced = {rate.vehicle for rate in rates}
    unpriced = {match.name for match in found if match.vehicle and match.vehicle not in priced}
    asked += ask_about_worded_blanks(layout, fields, unpriced)
    unmatched = _rates([pair for pair in pairs if not pair[1].vehicle], layout, [])
    listed = sorted(pairs, key=lambda pair: urgency[pair[1].name])
    used = {entry.row - 1: PRICES for entry, _ in pairs} | {row: kind for row, (kind, _) in terms.items()}
    used |= {row: kind for row, kind in layout.given.items() if kind not in (PRICES, HEADER, TABLE)}
    notes = [*_notes(survey, pairs, rates), *worded_blanks(layout, fields), *deduction_notes(layout, fields)]
    kept = _kept(mapping, sheet.grid, layout)
    return RateCardDraft(
        reading_of(sheet.grid, layout, fields, used, asked),
        RateCard(sheet.name, rates, currency_of(layout, fields), commission, unmatched, kept),
        tuple(entry for entry, _ in listed),
        tuple(match for _, match in listed),
        frozenset(by_hand),
        _described(survey, pairs),
        tuple(field.label for field in fields),
        tuple(dict.fromkeys(notes)),
    )


def _meant(mapping: SheetMapping, sheet: RateSheet, layout: RateLayout, part: str) -> dict[str, str]:
    """Check the meanings that the planner gave to words. Kept ones may be for words that are gone."""
    meant = {text: meant for text, meant in mapping.texts if text != part}
    if meant and not mapping.headings:
        parts = (text for f in layout.fields for text in (f.label, f.wording, *f.cells.texts))
        cells = (text for column in sheet.grid.columns for text in column.texts)
        known = {*parts, *cells, *layout.remarks.values(), *sheet.formats.values()} - {""}
        known |= set(other_bases(layout).values())
        # A column that is now left out keeps the answer about its wording.
        within = {*(split_words(text)[1] for text in known), *possible_currencies(layout, layout.fields)}
        for text in meant.keys() - known - within:
            raise unknown_name_error("text in the rate card", text, sorted(known))
    for each in meant.values():
        factor_of(each)
    return meant


def _about_inner_rows(sheet: RateSheet, layout: RateLayout, pairs: Pairs) -> list[Ambiguity]:
    """Ask about rows that name no vehicle and are indented under one, are a size, or recur under several."""
    above, parents, under = 0, dict[int, int](), dict[str, set[str]]()
    for entry, match in pairs:
        if match.vehicle:
            above, vehicle = entry.row, match.vehicle
        elif above and entry.row - 1 not in layout.given:
            parents[entry.row - 1] = above - 1
            under.setdefault(entry.name, set()).add(vehicle)
    if not parents or not (naming := layout.having(RateRole.NAME)):
        return []
    field, indents = naming[0], sheet.indents
    rows = [
        place
        for place, (row, text) in enumerate(zip(layout.rows, field.texts, strict=True))
        if row in parents and text
        if indents.get((row, field.position), 0) > indents.get((parents[row], field.position), 0)
        or (len(under.get(text, ())) > 1 and not layout.having(RateRole.UNIT))
        or read_heading(text).is_sized
        or count_in(text)
    ]
    units = rows_are("Units of the vehicle above", (layout.rows[row] for row in rows), UNIT)
    message = "What is priced in {}: units of the vehicle above, or other vehicles?"
    return [layout.question(field, rows, message, units, layout.keep("Other vehicles", rows))] if rows else []


def _about_names(pairs: Pairs) -> Iterator[Ambiguity]:
    """Ask about an error cell, or a name such as "Vogue (Scotland)" that may be a part of the vehicle."""
    seen = set()
    for entry, match in pairs:
        name, cells = entry.name, ((entry.row - 1, 0),)
        if name.startswith("#") and name.isupper():
            message = f"The name in row {entry.row} is the error {name}."
            yield Ambiguity(message, (rows_are("Leave it out", [entry.row - 1]),), cells=cells)
        elif name not in seen and entry.rates and not is_plain_remark(match.remark):
            seen.add(name)
            message = (
                f'Row {entry.row} prices "{name}". Is that one insertion in the whole of "{match.vehicle}"?'
            )
            yes, no = ({"matches": {name: vehicle}} for vehicle in (match.vehicle, ""))
            yield Ambiguity(message, (Resolution("Yes", yes), Resolution("No", no)), cells=cells)


def _by_hand(mapping: SheetMapping, survey: Survey, names: Sequence[str]) -> dict[str, str]:
    """Turn the planner's matches into vehicle ids. A kept one lapses if its name or vehicle is gone."""
    return {
        name: vehicle and survey.vehicle(vehicle).id
        for name, vehicle in dict(mapping.matches).items()
        if name in names and (not mapping.headings or vehicle in ("", *survey.vehicles))
    }


def _kept(mapping: SheetMapping, grid: SheetGrid, layout: RateLayout) -> tuple[SheetMapping, ...]:
    """Keep the answers that can hold for the supplier's next file: not cells, nor a card's one vehicle."""
    header = [RowRule(mapping.header_row, HEADER)] if mapping.header_row else []
    rows = kept_rows(grid, [*mapping.rows, *header])
    kept = replace(mapping, header_row=None, rows=rows, cells=(), title=None, headings=(), parts=())
    labels = {field.label for field in layout.fields} | {label for label, _ in mapping.columns}
    return () if kept == NO_MAPPING else (replace(kept, headings=tuple(sorted(labels))),)


def _notes(survey: Survey, pairs: Pairs, rates: Sequence[Rate]) -> Iterator[str]:
    """Note the vehicles whose first unit has no price, or whose interval is not understood."""
    first = {match.vehicle: entry.first_unit for entry, match in reversed(pairs) if match.vehicle}
    for vehicle, unit in reversed({rate.vehicle: rate.unit for rate in reversed(rates)}.items()):
        if not unit.startswith(first[vehicle]):
            name = survey.by_id[vehicle].name
            yield f'"{name}" has no price for {first[vehicle]}, so its default unit is {unit}.'
    for entry, match in pairs:
        if match.vehicle and entry.published and entry.interval is None:
            word, name = entry.published, entry.name
            yield f'"{word}" is no publication interval, so "{name}" keeps the one that it has.'


def _rates(pairs: Pairs, layout: RateLayout, asked: list[Ambiguity]) -> tuple[Rate, ...]:
    """Collect the rates. Rows that price one unit of one vehicle, as on two days, become separate units."""
    sold = [
        (entry, match, replace(rate, vehicle=match.vehicle) if match.vehicle else rate)
        for entry, match in pairs
        for rate in entry.rates
    ]
    offers = Counter((rate.vehicle, rate.unit) for rate in {rate for _, _, rate in sold})
    kept: dict[tuple[str, str], tuple[RateEntry, Rate]] = {}
    has_dayparts = any(field.label.casefold() in _DAYPARTS for field in layout.having(RateRole.DAY))
    is_by_daypart = has_dayparts and any(count > 1 for count in offers.values())
    for entry, match, rate in sold:
        if offers[rate.vehicle, rate.unit] > 1:
            rate = qualified(rate, match.remark or entry.day or ("" if match.exact else entry.name))
        elif is_by_daypart:
            rate = qualified(rate, entry.day)
        earlier, same = kept.setdefault((rate.vehicle, rate.unit), (entry, rate))
        if same != rate:
            what = " ".join(filter(None, (f'"{entry.name}"', rate.unit)))
            where = f"row {entry.row}" if earlier is entry else f"rows {earlier.row} and {entry.row}"
            rivals = ((earlier, entry), (entry, earlier)) if earlier is not entry else ()
            choices = [rows_are(f"Take row {one.row}", [other.row - 1]) for one, other in rivals]
            choices.append(rows_are("Keep both, as two units", [entry.row - 1], PRICES))
            if layout.given.get(entry.row - 1) != PRICES:
                message = f"{what} has two different prices, in {where}."
                offered = *_telling_apart(layout, earlier, entry), *choices
                asked.append(Ambiguity(message, offered, cells=((entry.row - 1, 0),)))
            rate = qualified(rate, f"row {entry.row}")
            kept[rate.vehicle, rate.unit] = entry, rate
    return tuple(rate for _, rate in kept.values())


def _telling_apart(layout: RateLayout, *entries: RateEntry) -> Iterator[Resolution]:
    """Offer a meaning for each spare column whose words differ between two rows that price the same unit."""
    places = [bisect_left(layout.rows, entry.row - 1) for entry in entries]
    for own in layout.fields:
        texts = {own.texts[place] for place in places}
        is_spare = own.heading.role in (None, RateRole.INTERVAL, RateRole.GROUP) and not own.heading.is_given
        if is_spare and len(texts) > 1 and (own.wording or own not in layout.prices):
            yield meaning(f'"{own.label}" names the unit', {own: RateRole.UNIT})
            if any(lone_count(text) > 1 for text in texts):
                yield meaning(f'"{own.label}" counts the insertions', {own: RateRole.QUANTITY})


def qualified(rate: Rate, remark: str) -> Rate:
    """Add a remark to a rate's unit."""
    return replace(rate, unit=f"{rate.unit} ({remark})" if rate.unit and remark else rate.unit or remark)


def _described(survey: Survey, pairs: Pairs) -> tuple[Vehicle, ...]:
    """Give vehicles the card's groups and intervals. A group keeps its spelling, so that it stays one."""
    changed: dict[str, Vehicle] = {}
    groups = {name_key(vehicle.group): vehicle.group for vehicle in survey.media}
    for entry, match in pairs:
        if match.vehicle:
            old = changed.get(match.vehicle, survey.by_id[match.vehicle])
            group = groups.setdefault(name_key(entry.group), entry.group) if entry.group else old.group
            changed[old.id] = replace(old, group=group, interval=entry.interval or old.interval)
    return tuple(vehicle for vehicle in changed.values() if vehicle != survey.by_id[vehicle.id])
