"""Giving each row and column of a rate card its meaning: the planner's, or else a proposal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse

import numpy as np

from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.price_basis import basis_problem, is_per_insertion
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.rates.header import find_header, is_header, labels_of, rival_prices
from mediaplanner.importers.rates.headings import COLOUR, SIZE, RateRole, names_money, read_heading, with_role
from mediaplanner.importers.rates.price_bases import heading_as_meant
from mediaplanner.importers.rates.qualifiers import count_in, is_plain
from mediaplanner.importers.rates.table import (
    PRICES,
    ROW_MEANINGS,
    SECTION,
    TABLE,
    TITLE,
    UNIT,
    RateColumn,
    RateLayout,
    rows_are,
)
from mediaplanner.importers.rates.tiers import as_tier
from mediaplanner.importers.review import HEADER, Ambiguity, Resolution, rows_meant
from mediaplanner.importers.sheets import CodedColumn, SheetGrid
from mediaplanner.importers.sheets.grid import cell_name, with_cells
from mediaplanner.importers.vehicle_names import known_names, names_within

MAX_ROWS = 20_000
MAX_COLUMNS = 200
SUMMARY = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|summe|totaal|average|mean|(less )?(agency )?(commission|discount))\b:?"
)
_ABOUT_THE_CARD = re.compile(
    r"(?i)\b(rate ?cards?|(advertising )?rates|prices|price list|media (kit|pack)|\d{4}(/\d+)?)\b"
)
_SOMETHING_PER = re.compile(r"(?i)[^\W\d]{3} (per|pro|par|por) ")
_NEEDED = 'A rate card needs one headed "Vehicle" and one headed "Price", or by a unit such as "Page".'


class OtherBasisError(InputError):
    """Raised for a rate card in which no price is that of an insertion."""


def find_layout(
    grid: SheetGrid, mapping: SheetMapping, media: Sequence[Vehicle], asked: list[Ambiguity], name: str = ""
) -> RateLayout:
    """Find the header, the columns' roles and each row's vehicle. Questions are added to `asked`.

    The names in `media` are the evidence for where vehicles stand. `name` is the file's, which may be one.
    """
    if grid.height > MAX_ROWS or len(grid.columns) > MAX_COLUMNS:
        raise InputError(
            f"A rate card can have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. If this is a survey, "
            "import it in the Data panel."
        )
    given = rows_meant(grid, mapping.rows, (*ROW_MEANINGS, HEADER))
    marked = next((row + 1 for row, meant in reversed(given.items()) if meant == HEADER), None)
    header, headings = find_header(grid, replace(mapping, header_row=mapping.header_row or marked))
    top = header.stop
    left, blocks = _block_headers(grid, header, given)
    repeated = {cell_name(row, at): "" for row in blocks for at in range(left + 1, len(grid.columns))}
    grid = with_cells(grid, tuple(repeated.items()))
    whole = _with_shared_units(_columns(grid, top, headings, mapping), rival_prices(grid, header))
    is_block = blocks and read_heading(headings[left]).role in (None, RateRole.PRICE)
    first_block = headings[left] if is_block else ""
    lines = {row: cells for row, cells in grid.filled_rows.items() if row not in header}
    has_figures = np.any([np.isfinite(field.amounts) for field in whole], axis=0).reshape(-1).tolist()
    bare = {row for row in lines if row < top or not has_figures[row - top]}
    headers = _later_headers(grid, header, sorted(row for row in bare if row >= top), given, media, asked)
    naming = _name_column(whole, media, [row - top for row in lines if row not in bare])
    whole = [_named(field, naming) for field in whole]
    is_across = naming is None and len(known_names([f.label for f in whole if not f.heading.role], media)) > 0
    titles = {row: lines[row] for row, meant in given.items() if meant == TITLE and row in lines}
    title, sections = "Vehicle" if is_across else "", dict[int, str]()
    if naming is None and not is_across:
        single = {row for row in bare if sum(map(bool, lines[row])) == 1}
        body = range(top, max(lines.keys() - single, default=0))
        lone = {r: "".join(lines[r]) for r in body if r in single and given.get(r, UNUSED) == UNUSED}
        heads = {row: lines[row] for row, text in lone.items() if row in blocks or not _is_unit(text, media)}
        above = {row: cells for row, cells in lines.items() if row < top}
        are_vehicles = known_names([_vehicle_in(lone[row], media) for row in heads], media)
        if heads and not are_vehicles and mapping.title:
            sections = {r: t for r, t in lone.items() if r in heads or not SIZE.search(COLOUR.sub("", t))}
            sections = {header.start: first_block} | sections if first_block else sections
        elif heads := {row: cells for row, cells in heads.items() if row not in given}:
            titles |= heads
            if not are_vehicles:
                asked += _ask_if_sections(heads, names_within(_surroundings(grid, name, above), media))
        if not any(row in titles for row in range(min(lines.keys() - bare, default=0))):
            title = mapping.title or _own_title(grid, name, above, media, titles, asked)
    names: dict[int, str] = {}
    units = [field for field in whole if field.heading.role in (RateRole.UNIT, RateRole.DAY)]
    inner, section = dict[int, str](), first_block if SECTION in map(given.get, blocks) else ""
    for row, cells in lines.items():
        if given.get(row) == SECTION or (
            section and row >= top and row in bare and not known_names(cells, media)
        ):
            section = " ".join(filter(None, cells)) if given.get(row) == SECTION else ""
        inner[row] = section
        if given.get(row) == UNIT and naming and title:
            names[row], inner[row] = title, f"{section} {naming.texts[row - top]}".strip()
        elif row in titles:
            title = _vehicle_in(" ".join(filter(None, cells)), media)
        elif row >= top and row not in headers and row not in sections and given.get(row, PRICES) == PRICES:
            own = " ".join(naming.texts[row - top].split()) if naming else ""
            label = own or next(filter(None, cells))
            if row not in given and SUMMARY.fullmatch(label):
                title = "" if naming else title
            elif (
                own
                or row in given
                or any(field.texts[row - top] for field in units)
                or (naming and row - 1 in names and _is_like_row_above(whole, row - top))
            ):
                names[row] = title = own or title  # A name merged over its units' rows goes for them all.
    names = {row: text for row, text in names.items() if text}
    kept = np.array([row - top for row in names], dtype=np.intp)
    fields = [replace(field, cells=field.cells.take(kept)) for field in whole]
    if any(texts := [inner[row] for row in names]):
        fields.insert(0, _inner_column(texts, (naming or whole[0]).position))
    notes = {
        row: " ".join(filter(None, cells)) for row, cells in lines.items() if row in bare or row not in names
    }
    used = {field.position for field in whole if field.heading.role is not RateRole.NAME}
    aside = [text for at, text in enumerate(headings) if at not in used and not read_heading(text).is_sized]
    said = " ".join(text for text in aside if len(text.split()) > 2)
    if said:
        notes[header.start] = said  # A note in the header's own row, over no prices.
    remarks = {row: text for row, text in notes.items() if row not in titles and given.get(row) != UNUSED}
    left_out = _left_out_blocks(lines, bare, given)
    set_aside = {
        r: text for r, text in notes.items() if r in given and r not in remarks and r not in left_out
    }
    rows, vehicles = tuple(names), tuple(names.values())
    return RateLayout(
        header, rows, vehicles, tuple(fields), remarks, given, tuple(titles), is_across, sections, set_aside
    )


def _block_headers(grid: SheetGrid, header: range, given: Mapping[int, str]) -> tuple[int, list[int]]:
    """Find the table's first column, and the rows that repeat the header with other words in that one."""
    own = [text.casefold() for text in grid.row(header[-1])] if header else []
    below = {row: cells for row, cells in grid.filled_rows.items() if row >= header.stop}
    left = next((at for at in range(len(own)) if any(cells[at] for cells in below.values())), 0)
    return left, [
        row
        for row, cells in below.items()
        if any(own[left + 1 :]) and given.get(row) != PRICES and cells[left].casefold() not in ("", own[left])
        if [text.casefold() for text in cells[left + 1 :]] == own[left + 1 :]
    ]


def _left_out_blocks(lines: Mapping[int, list[str]], bare: set[int], given: Mapping[int, str]) -> set[int]:
    """Find the rows of figures that are left out, with the lines that head nothing but such rows."""
    rows, below, is_in_block = set[int](), set[bool](), False
    first = min(lines.keys() - bare, default=0)
    for row in sorted(lines, reverse=True):
        if row not in bare and sum(map(bool, lines[row])) > 1:
            below = (below if is_in_block else set()) | {given.get(row) == UNUSED}
            is_out, is_in_block = given.get(row) == UNUSED, True
        else:
            is_out, is_in_block = below == {True} and first < row, False
        if is_out:
            rows.add(row)
    return rows


def _inner_column(texts: Sequence[str], position: int) -> RateColumn:
    """Make a column of the units, or the numbers of insertions, that stand among the vehicles' names."""
    counts = [count_in(text) if text else 1 for text in texts]
    role, cells = (RateRole.QUANTITY, [f"{n}x" for n in counts]) if all(counts) else (RateRole.UNIT, texts)
    return RateColumn(with_role(read_heading(""), role, is_given=True), position, "", CodedColumn.of(cells))


def check_prices(layout: RateLayout) -> None:
    """Refuse a layout without names or prices. Beside other figures, CPMs may be a table of audiences."""
    if not layout.rows:
        raise InputError(f"No column of vehicle names was found. {_NEEDED}")
    if layout.prices:
        return
    fields = [field for field in layout.fields if field.cells.distinct > 1]
    texts = (text for field in fields for text in (field.heading.text, *field.cells.texts))
    if stated := next(filterfalse(is_per_insertion, texts), ""):
        others = (field.heading.role for field in fields if is_per_insertion(field.heading.text))
        is_card = {None, RateRole.NOT_A_PRICE}.isdisjoint(others)
        raise (OtherBasisError if is_card else InputError)(basis_problem(stated))
    raise InputError(f"No column of prices was found. {_NEEDED}")


def _columns(grid: SheetGrid, top: int, headings: list[str], mapping: SheetMapping) -> list[RateColumn]:
    """Build the columns, with the roles that the planner gave them."""
    fields: dict[str, RateColumn] = {}
    for position, label in enumerate(labels_of(headings)):
        heading = read_heading(heading_as_meant(headings[position], dict(mapping.texts)))
        fields[label] = RateColumn(heading, position, label, grid.columns[position].take(slice(top, None)))
    for label, role in dict(mapping.columns).items():
        if role not in list(RateRole):
            raise InputError(f'The column "{label}" must be one of {", ".join(RateRole)}, not {role!r}.')
        if label in fields:
            heading = with_role(fields[label].heading, RateRole(role), is_given=True)
            fields[label] = replace(fields[label], heading=heading)
        elif label not in mapping.headings:
            raise unknown_name_error("column", label, fields)
    return _checked_by_cells([as_tier(field) for field in fields.values() if field.cells.distinct > 1])


def _with_shared_units(fields: list[RateColumn], rivals: Mapping[str, list[int]]) -> list[RateColumn]:
    """Give rival prices the unit that they share, unless the planner takes several as units of their own."""
    units: dict[RateColumn, str] = {}
    for unit, positions in rivals.items():
        own = [f for f in fields if f.position in positions and f.heading.role is RateRole.PRICE]
        if len({f.heading.unit for f in own if f.heading.is_given and f.heading.times == 1}) < 2:
            units |= dict.fromkeys(own, unit)
    return [replace(f, heading=replace(f.heading, unit=units[f])) if f in units else f for f in fields]


def _checked_by_cells(fields: list[RateColumn]) -> list[RateColumn]:
    """Take back the role of price where only a size or a colour in the heading speaks for it.

    Such a column may list the units. Beside a surer price, it may hold a loading or a count.
    """
    priced = [field for field in fields if field.heading.role is RateRole.PRICE]
    roles: dict[RateColumn, RateRole | None] = {}
    for field in (field for field in fields if field.heading.role in (RateRole.PRICE, RateRole.GROUP)):
        own, cells = field.heading, field.cells
        if own.is_given or own.times > 1 or names_money(own):
            continue
        is_colour_term = not (SIZE.search(COLOUR.sub("", own.unit)) or is_plain(own.unit))
        is_term = is_colour_term or _SOMETHING_PER.search(own.text) or holds_shares(field, priced)
        if field.is_worded and 2 * sum(read_heading(text).is_sized for text in cells.texts) >= cells.distinct:
            roles[field] = RateRole.UNIT
        elif is_term and field in priced:
            roles[field] = None
    if roles.keys() >= set(priced) and not any(_is_dearer_money(field, priced) for field in fields):
        roles = {field: role for field, role in roles.items() if role}
    return [replace(f, heading=replace(f.heading, role=roles[f])) if f in roles else f for f in fields]


def _is_dearer_money(field: RateColumn, priced: Sequence[RateColumn]) -> bool:
    """Whether a column under an unknown heading has sums of money, all above those in the `priced` ones."""
    if field.heading.role or field.is_worded or not any(map(currency_in, field.cells.texts)):
        return False
    return all(np.any(field.amounts > f.amounts) and not np.any(field.amounts <= f.amounts) for f in priced)


def holds_shares(field: RateColumn, priced: Sequence[RateColumn]) -> bool:
    """Whether a column has only fractions, where another has prices in full."""
    is_small = field.heading.scale == 1 and np.any(field.amounts > 0) and not np.any(field.amounts > 1)
    return bool(is_small and any(np.any(other.amounts > 100) for other in priced))


def _name_column(fields: list[RateColumn], media: Sequence[Vehicle], priced: list[int]) -> RateColumn | None:
    """Choose the column that names the most vehicles in priced rows. None if its rows are units instead."""

    @cache
    def merit(field: RateColumn) -> tuple[bool, int, bool, int]:
        named = known_names([field.texts[row] for row in priced], media)
        return field.heading.is_given, len(named), field.heading.role is RateRole.NAME, field.cells.distinct

    proposed = [f for f in fields if f.heading.role in (None, RateRole.GROUP) and not f.heading.is_given]
    rivals = [f for f in fields if f.heading.role is RateRole.NAME or (f in proposed and f.is_worded)]
    best = max(rivals, key=merit, default=None)
    if best and best.heading.role is RateRole.GROUP and media and not merit(best)[1]:
        return None
    if best is None or any(merit(best)[:2]):
        return best
    are_units = 2 * sum(read_heading(best.texts[row]).is_sized for row in priced) > len(priced)
    are_units |= (is_across := len(known_names([field.label for field in fields], media)) > 1)
    names = {best.texts[row] for row in priced}
    heads_blocks = bool(known_names(best.texts, media)) and len(names) < len(priced)
    has_units = any(field.heading.role is RateRole.UNIT for field in fields)
    is_beside_units = best.heading.role is not RateRole.NAME and media and has_units
    if (are_units or heads_blocks) and not (is_beside_units and is_across):
        fields[fields.index(best)] = replace(best, heading=with_role(best.heading, RateRole.UNIT))
    return None if are_units or heads_blocks or is_beside_units else best


def _named(field: RateColumn, naming: RateColumn | None) -> RateColumn:
    if field is naming:
        return replace(field, heading=replace(field.heading, role=RateRole.NAME))
    is_rival = field.heading.role is RateRole.NAME
    return replace(field, heading=with_role(field.heading, RateRole.NOT_A_PRICE)) if is_rival else field


def _is_like_row_above(fields: Sequence[RateColumn], row: int) -> bool:
    """Whether a row has a price, and words under an unknown heading, in the same columns as the last."""
    both = [field for field in fields if field.texts[row] and field.texts[row - 1]]
    has_price = any(field.heading.role is RateRole.PRICE and field.amounts[row] > 0 for field in both)
    return has_price and any(field.heading.role is None and field.is_worded for field in both)


def _is_unit(text: str, media: Sequence[Vehicle]) -> bool:
    """Whether a row with nothing else in it is a unit that has no price."""
    return read_heading(text).is_sized and not known_names([text.strip()], media)


def _vehicle_in(line: str, media: Sequence[Vehicle]) -> str:
    """Take "rate card" and the year off a line, if that leaves a vehicle's name."""
    bare = " ".join(_ABOUT_THE_CARD.sub(" ", line).split()).strip(" -–:|,")
    return next(iter(known_names([line, bare], media)), line)


def _own_title(
    grid: SheetGrid,
    name: str,
    above: Mapping[int, list[str]],
    media: Sequence[Vehicle],
    titles: dict[int, list[str]],
    asked: list[Ambiguity],
) -> str:
    """Find the vehicle of a publisher's own card: above the header, or in the sheet's or the file's name."""
    texts = {row: " ".join(filter(None, cells)) for row, cells in above.items()}
    for row, text in [*reversed(texts.items()), (-1, grid.sheet), (-1, name.replace("_", " "))]:
        if known_names([title := _vehicle_in(text, media)], media):
            titles |= {row: above[row]} if row >= 0 else {}
            return title
    likely = names_within(_surroundings(grid, name, above), media)
    choices = tuple(Resolution(vehicle, {"title": vehicle}) for vehicle in likely[:4])
    message = "No column of vehicle names was found. Which vehicle is this card for?"
    asked.append(Ambiguity(message, choices, hint='In a mapping, its name is "title".'))
    return next(iter(texts.values()), name or "This card")


def _surroundings(grid: SheetGrid, name: str, above: Mapping[int, list[str]]) -> str:
    """Join the lines above the header to the names of the sheet and the file."""
    return " ".join([*map(" ".join, above.values()), grid.sheet, name])


def _ask_if_sections(heads: Mapping[int, list[str]], likely: Sequence[str]) -> list[Ambiguity]:
    """Ask about rows that head blocks of prices and name no vehicle, on a card that names one elsewhere."""
    choices = (
        *(Resolution(f"Sections of {vehicle}", {"title": vehicle}) for vehicle in likely[:4]),
        rows_are("Other vehicles", heads, TITLE),
    )
    rows = listed([f'{row + 1} ("{"".join(cells)}")' for row, cells in heads.items()], 3)
    message = f"What heads the prices in row {rows}: a section of one vehicle's card, or another vehicle?"
    return [Ambiguity(message, choices, cells=tuple((row, 0) for row in heads))] if likely else []


def _later_headers(
    grid: SheetGrid,
    header: range,
    bare: Sequence[int],
    given: Mapping[int, str],
    media: Sequence[Vehicle],
    asked: list[Ambiguity],
) -> set[int]:
    """Find the header's repeats. One with other headings begins a table that these columns would misread."""
    lines, own = grid.filled_rows, [[text.casefold() for text in grid.row(row)] for row in header]
    is_foreign = bool(own) and not is_header(grid.row(header.start))
    named = set(known_names([text for row in bare for text in lines[row]], media))

    def begins_table(row: int, cells: list[str]) -> bool:
        if any([text.casefold() for text in cells][1:] == other[1:] for other in own):
            return False
        may_head = is_foreign or (row - 1 not in lines and any(read_heading(text).role for text in cells))
        return is_header(cells) or (may_head and sum(map(bool, cells)) > 1 and named.isdisjoint(cells))

    last = max(lines.keys() - bare, default=0)
    if tops := [row for row in bare if row not in given and row < last and begins_table(row, lines[row])]:
        row = tops[0]
        choices = (
            rows_are("Leave out this table", (other for other in lines if other >= row)),
            Resolution("Read only this table", {"header_row": row + 1}),
            rows_are("Read every table", tops, TABLE),
            rows_are("Its columns are the same", [row]),
        )
        message = f"Row {row + 1} ({', '.join(filter(None, lines[row]))}) begins a table with other headings."
        asked.append(Ambiguity(message, choices, cells=((row, 0),)))
    return {row for row in bare if [text.casefold() for text in lines[row]] in own}
