"""A file of several sheets or tables, each read by its own layout and then joined into one card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, takewhile

import numpy as np

from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.import_answers import ImportAnswer, amended
from mediaplanner.domain.phrases import quoted
from mediaplanner.domain.ratecard import Rate, RateCard
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping, TableMapping
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.money import same_currency
from mediaplanner.importers.rates.draft import RateCardDraft, draft_table, qualified
from mediaplanner.importers.rates.header import find_header, labels_of
from mediaplanner.importers.rates.sources import NO_MAPPING, PRICED, RateSheet, bearing, stacked
from mediaplanner.importers.rates.table import ROW_MEANINGS, TABLE, UNIT
from mediaplanner.importers.review import HEADER, Ambiguity, Resolution, kept_rows, rows_meant
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.sheets.grid import ALL_SHEETS, with_cells

Part = tuple[str, RateSheet, SheetMapping]

FIRST_TABLE = "Table 1"


def draft_card(
    sheet: RateSheet, survey: Survey, mapping: SheetMapping = NO_MAPPING, prices: Sequence[str] | None = None
) -> RateCardDraft:
    """Read a file under the planner's answers so far. `prices` are the only headings to take prices from."""
    sheets = list(_sheets(sheet, survey, mapping)) or [("", sheet, mapping)]
    parts = [table for each in sheets for table in _tables(*each, mapping)]
    said = {name: dict(own.texts).get(name) for name, _, own in parts}
    drafts = {name: draft_table(each, survey, own, prices, name) for name, each, own in parts}
    draft = drafts[""] if list(drafts) == [""] else _joined(sheet, drafts, said, mapping)
    names = [match.name for each in drafts.values() for match in each.matches]
    lost = () if mapping.headings else dict(mapping.matches).keys() - names
    errors = [unknown_name_error("row of the rate card", name, names) for name in lost]
    errors += [unknown_name_error("part", str(p.sheet), said) for p in mapping.parts if p.sheet not in said]
    asked = [*draft.reading.ambiguities]
    asked += [Ambiguity(str(error)) for error in errors if names and not mapping.headings]
    others = [] if mapping.sheet == ALL_SHEETS else [each.grid for each in sheet.others]
    if rivals := {grid.sheet: has for grid in others if (has := bearing(grid, survey.media))}:
        choices = [Resolution(f'Read "{each}"', {"sheet": each}) for each in [sheet.grid.sheet, *rivals][:5]]
        message = 'The sheet "{}" {}. Which is to be read?'.format(*next(iter(rivals.items())))
        asked.insert(0, Ambiguity(message, (*choices, Resolution("All, as one card", {"sheet": ALL_SHEETS}))))
    return replace(draft, reading=replace(draft.reading, ambiguities=tuple(asked)))


def addressed(answer: ImportAnswer, *names: str) -> ImportAnswer:
    """Make an answer hold for some sheets or tables alone. Matches hold for the whole file."""
    if not answer.keys().isdisjoint(("parts", "matches", "sheet", "encoding")):
        return answer
    parts = {name: answer for name in names if name}
    return {**(answer if "" in names else {}), **({"parts": parts} if parts else {})}


def _own(name: str, base: SheetMapping, whole: SheetMapping) -> SheetMapping:
    """Add the answers that were given for one sheet or table."""
    for part in (part for part in whole.parts if part.sheet == name):
        base = amended(base, {key: value for key, value in vars(part).items() if value})
    return amended(replace(base, parts=()), {"matches": whole.matches})


def _sheets(book: RateSheet, survey: Survey, mapping: SheetMapping) -> Iterator[Part]:
    """List the sheets that have prices, each with the lines of any sheet of terms under its own."""
    if mapping.sheet != ALL_SHEETS or not book.grid.sheet:
        return
    has = {each: bearing(each.grid, survey.media) for each in book.others} | {book: PRICED}
    terms = [each.grid for each in has if has[each] not in ("", PRICED)]
    for each in sorted(has, key=lambda each: book.grid.sheets.index(each.grid.sheet)):
        if has[each] == PRICED:
            given = mapping if each is book else SheetMapping(columns=mapping.columns, texts=mapping.texts)
            base = replace(given, headings=(*mapping.headings, *dict(mapping.columns + mapping.texts)))
            grid = SheetGrid(stacked(each.grid, *terms), each.grid.sheet)
            yield grid.sheet, replace(each, grid=grid), _own(grid.sheet, base, mapping)


def _tables(name: str, sheet: RateSheet, mapping: SheetMapping, whole: SheetMapping) -> list[Part]:
    """Split a sheet at the rows or the columns that start another table. The first keeps the sheet's name.

    The lines above the first header go with every table, and so may those between two tables or at the foot.
    """
    if TABLE not in (*(rule.meaning for rule in mapping.rows), *dict(mapping.columns).values()):
        return [(name, sheet, mapping)]
    try:
        grid = with_cells(sheet.grid, mapping.cells)
        given = rows_meant(grid, mapping.rows, (*ROW_MEANINGS, HEADER))
        header, headings = find_header(grid, mapping)
    except InputError:  # Reading the sheet whole reports it.
        return [(name, sheet, mapping)]
    tops = sorted(row for row, meant in given.items() if meant == TABLE)
    lefts = [at for at, label in enumerate(labels_of(headings)) if (label, TABLE) in mapping.columns]
    lone = {row for row in range(grid.height) if sum(map(bool, grid.filled_rows.get(row, ()))) < 2}
    ends = [set(takewhile(lone.__contains__, range(end - 1, -1, -1))) for end in (*tops, grid.height)]
    spanning = {row for row in range(header.start) if any(grid.row(row)[at] for at in lefts)} - lone
    above = set(range(header.start)) - spanning  # A title over each table stays with its own.
    rules = tuple(kept_rows(grid, [rule])[0] if rule.meaning == TABLE else rule for rule in mapping.rows)
    parts: list[Part] = []
    for band, (top, bottom) in enumerate(pairwise([0, *tops, grid.height])):
        shared = ends[band] | ends[max(band - 1, 0)] | ends[-1]
        for left, right in pairwise([0, *lefts * (not top), len(grid.columns)]):
            shown = np.zeros((grid.height, len(grid.columns)), dtype=bool)
            shown[top:bottom, left:right] = True
            shown[sorted(shared | above)] = True
            shown[header.start : header.stop, lefts] |= not parts
            columns = (replace(own, codes=own.codes * shown[:, at]) for at, own in enumerate(grid.columns))
            table = replace(grid, columns=tuple(own.take(slice(None)) for own in columns))
            part = replace(sheet, grid=table, shared={*sheet.shared, *(shared if tops else ())})
            if not parts:
                parts.append((name, part, replace(mapping, rows=rules, cells=())))
                continue
            label = f"{name}, table {len(parts) + 1}" if name else f"Table {len(parts) + 1}"
            rows = {r + 1: meant for r, meant in given.items() if top < r < bottom and r not in shared}
            base = amended(NO_MAPPING, {"rows": rows, "header_row": top + 1 if top else mapping.header_row})
            parts += _tables(label, part, _own(label, base, whole), whole)
    return parts


def _joined(
    book: RateSheet, every: Mapping[str, RateCardDraft], said: Mapping[str, str | None], mapping: SheetMapping
) -> RateCardDraft:
    """Join the parts into one card, in which each rate keeps its own part's commission."""
    drafts = {name: draft for name, draft in every.items() if said[name] != UNUSED} or every
    cards = {name: draft.card for name, draft in drafts.items()}
    commissions = {card.commission for card in cards.values()}
    commission = commissions.pop() if len(commissions) == 1 else 0.0

    def moved(name: str, rate: Rate) -> Rate:
        own = cards[name].commission_on(rate)
        rate = replace(rate, commission=None if own == commission else own)
        return qualified(rate, name * (said[name] == UNIT))

    rates = {name: [moved(name, rate) for rate in card.rates] for name, card in cards.items()}
    kept = {name: own for name, draft in every.items() for own in draft.card.mappings}
    first = every.get(book.grid.sheet, next(iter(every.values()))).reading.columns.values()
    whole = kept.pop("", SheetMapping(mapping.sheet, headings=tuple(label for label, _ in first)))
    parts = {name: {key: getattr(own, key) for key in vars(TableMapping())} for name, own in kept.items()}
    card = RateCard(
        book.name,
        tuple({(rate.vehicle, rate.unit): rate for own in rates.values() for rate in own}.values()),
        next((card.currency for card in cards.values() if card.currency), ""),
        commission,
        tuple(moved(name, rate) for name, card in cards.items() for rate in card.unmatched),
        (amended(whole, {"parts": parts}),),
    )
    unused = [f"{name}: " * bool(name) + line for name in drafts for line in drafts[name].reading.unused]
    if left := [name for name in book.grid.sheets if mapping.sheet == ALL_SHEETS and name not in drafts]:
        unused.append(f"Sheets that give no prices: {quoted(left)}.")
    unused += [f'"{name}" is left out.' for name in every if name not in (*drafts, *left)]
    shares = {name or FIRST_TABLE: own.commission for name, own in cards.items()}
    notes = [f"{name}: commission {share:.1%}." for name, share in shares.items() if share > commission]
    asked = _questions(drafts) or list(_clashes(cards, rates))
    return RateCardDraft(
        replace(next(iter(drafts.values())).reading, ambiguities=asked, unused=unused),
        card,
        tuple(entry for draft in drafts.values() for entry in draft.entries),
        tuple(match for draft in drafts.values() for match in draft.matches),
        frozenset(name for draft in drafts.values() for name in draft.by_hand),
        tuple({vehicle.id: vehicle for draft in drafts.values() for vehicle in draft.described}.values()),
        tuple(dict.fromkeys(label for draft in drafts.values() for label in draft.prices)),
        (*notes, *(note for draft in drafts.values() for note in draft.notes)),
        {name: draft.reading for name, draft in drafts.items()},
    )


def _questions(drafts: Mapping[str, RateCardDraft]) -> list[Ambiguity]:
    """Say which part each question is about. One about the same words in several parts is asked once."""
    alike: dict[str, dict[str, Ambiguity]] = {}
    for name, draft in drafts.items():
        for place, asked in enumerate(draft.reading.ambiguities):
            answers = [choice.answer for choice in asked.choices]
            is_general = answers and all(answer.keys() <= {"columns", "texts"} for answer in answers)
            alike.setdefault(repr(answers if is_general else (name, place)), {})[name] = asked
    questions = []
    for own in alike.values():
        name, asked = next(iter(own.items()))
        choices = [Resolution(choice.label, addressed(choice.answer, *own)) for choice in asked.choices]
        if len(own) > 1:
            usual = asked.choices[0]
            choices.append(Resolution(f"{usual.label} (only {name})", addressed(usual.answer, name)))
        choices += [_meaning(f'Leave out "{name}"', UNUSED, name)] * bool(name and len(drafts) > 1)
        where = f"In {quoted([each or FIRST_TABLE for each in own])}: "
        questions.append(replace(asked, message=where + asked.message, choices=tuple(choices)))
    return questions


def _clashes(cards: Mapping[str, RateCard], rates: Mapping[str, Sequence[Rate]]) -> Iterator[Ambiguity]:
    """Ask about two parts in different currencies, or with different prices for one unit."""
    for one, other in combinations(cards, 2):
        choices = [_meaning(f'Leave out "{name}"', UNUSED, name) for name in (other, one) if name]
        where, signs = quoted([one or FIRST_TABLE, other]), (cards[one].currency, cards[other].currency)
        sold = {(rate.vehicle, rate.unit): rate for rate in rates[one]}
        is_one = signs[0] == signs[1] or (same_currency(*signs) and any(map(str.isupper, signs)))
        if all(signs) and not is_one:
            yield Ambiguity(f"{where} are in {' and '.join(signs)}. A card has one currency.", tuple(choices))
        elif rate := next((r for r in rates[other] if sold.get((r.vehicle, r.unit), r) != r), None):
            both = _meaning("Keep both, as two units", UNIT, *filter(None, (one, other)))
            yield Ambiguity(f'{where} price "{rate.vehicle}" differently.', (*choices, both))


def _meaning(label: str, meant: str, *names: str) -> Resolution:
    return Resolution(label, {"parts": {name: {"texts": {name: meant}} for name in names}})
