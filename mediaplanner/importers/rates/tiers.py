"""Volume discounts under counts in unknown words, such as "3 ti", or in a small table of their own."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.ratecard import VolumeDiscount
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.rates.factors import AS_IT_STANDS, means
from mediaplanner.importers.rates.headings import RateRole, lone_count, read_heading
from mediaplanner.importers.rates.table import VOLUME, RateColumn, RateLayout, meaning, rows_are
from mediaplanner.importers.rates.terms import PERCENT, clash_in, ladder, share_in, volume_steps
from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.vehicle_names import known_names

_COUNTS_SOMETHING = re.compile(r"\d\W*[^\W\d]")  # In "Zone 2", the figure is a name.
Steps = tuple[VolumeDiscount, ...]

_COUNT = re.compile(r"(?P<before>[^\d%]*)(?P<least>[1-9]\d?)(?: ?(?:[-–]|to) ?\d\d?)?[^\d%]*")
_RANGE = re.compile(r"\D*([1-9]\d?) ?(?:[-–—]|\.{2,3}|…|[^\W\d]{1,5}) ?(\d\d?)\D*")
_UPPER_BOUND = re.compile(r"(?i)[<≤]|up to|under|below|fewer|less|\bmax|\b(bis|tot)\b")
_LOWER_BOUND = re.compile(r"(?i)>(?!=)|\b(over|above|more than)\b")
_YEAR_OR_RANGE_END = re.compile(r"(?i)\b20\d\d\b|(?<=\d) ?(?:[-–]|to|bis|tot|à) ?\d+(?![.,]?\d| ?%)")
_FIGURE = re.compile(rf"{PERCENT}|\d+(?:[.,']\d+)*")
_SHARE = re.compile(rf"-?(?:{PERCENT}|0(?:[.,]\d+)?)|[-–]")


def as_tier(field: RateColumn) -> RateColumn:
    """Give a column that the planner calls a volume discount the count in its heading, as "3x" has.

    A discount under "1x" is the first step of a ladder, which the later steps replace.
    """
    heading = field.heading
    if heading.role is RateRole.NEGOTIATED and heading.is_counted and heading.times == 1:
        return replace(field, heading=replace(heading, role=RateRole.VOLUME))
    if heading.role is not RateRole.VOLUME or not heading.is_given or field.is_worded:
        return field
    if heading.times == 1 and (count := _least_count(heading.text)):
        heading = replace(heading, times=count, is_counted=True, unit="", is_sized=False)
    holds_prices = heading.times > 1 and np.any(field.amounts >= 100)
    return replace(field, heading=replace(heading, role=RateRole.PRICE) if holds_prices else heading)


def as_volume_step(field: RateColumn) -> list[Resolution]:
    """Offer to read a column as a volume discount, if its heading has a count or a range of counts."""
    text = field.heading.text
    is_count = _RANGE.fullmatch(text) or (_COUNTS_SOMETHING.search(text) and not _UPPER_BOUND.search(text))
    count = _least_count(text) if is_count else 0
    label = f"A volume discount from {count} insertion{'s' * (count > 1)}"
    return [meaning(label, {field: RateRole.VOLUME})] if count and not field.heading.is_sized else []


def _least_count(text: str) -> int:
    """Return the start of a heading's range of counts, or its only count if that is above 1, or else 0."""
    if (found := _RANGE.fullmatch(text)) and int(found[1]) < int(found[2]):
        return int(found[1])
    return count if (count := lone_count(text)) > 1 else 0


def ask_about_tiers(layout: RateLayout) -> list[Ambiguity]:
    """Ask about columns whose prices fall as the counts in their otherwise equal headings rise."""
    fields = [f for f in layout.prices if f.heading.times == 1 and not f.heading.is_given]
    counted = (f for f in fields if _COUNTS_SOMETHING.search(f.label) and not f.heading.is_sized)
    tiers = [f for f in counted if lone_count(f.label) > 1]
    singles = [f for f in fields if tiers and f.position < tiers[0].position]
    if layout.titles_across or not singles or len({_words(f) for f in tiers}) > 1:
        return []
    every = [singles[-1], *tiers]
    if len(tiers) == 1 and _words(every[0]) != _words(tiers[0]):
        return []
    for fewer, more in pairwise(every):
        if lone_count(fewer.label) >= lone_count(more.label) or np.any(more.amounts > fewer.amounts):
            return []
    ladder = {every[0]: RateRole.PRICE} | dict.fromkeys(tiers, RateRole.VOLUME)
    choices = (
        meaning("Yes: they are volume discounts", ladder),
        meaning("Each is a unit", dict.fromkeys(every, RateRole.PRICE)),
        meaning("Leave them out", dict.fromkeys(tiers, RateRole.NOT_A_PRICE)),
    )
    labels = listed([f'"{field.label}"' for field in tiers], 6)
    message = f"Under {labels}, is a figure such as {{}} the price when that many insertions are bought?"
    return [layout.question(tiers[0], [int(np.isfinite(tiers[0].amounts).argmax())], message, *choices)]


def _words(field: RateColumn) -> str:
    """Return the start of a heading's words, which its singular and its plural share."""
    return re.sub(r"[\W\d]", "", field.label.casefold())[:4]


def with_volume_table(
    grid: SheetGrid, layout: RateLayout, media: Sequence[Vehicle], asked: list[Ambiguity]
) -> RateLayout:
    """Read the rows that the planner calls volume discounts, and ask about a table of them at the foot."""
    lines = grid.filled_rows
    given = [row for row, meant in layout.given.items() if meant == VOLUME and row in lines]
    found = _steps_in(lines, given, media)
    for row in given:
        found[row] = found.get(row) or written_steps(" ".join(filter(None, lines[row])))
        if not found[row]:
            raise InputError(f'Row {row + 1} holds no volume discount. Write it as "3: 5%, 6: 10%".')
    steps = sorted({step for own in found.values() for step in own}, key=lambda step: step.insertions)
    if len({step.insertions for step in steps}) < len(steps):
        raise InputError("The rows of volume discounts give two for one number of insertions. Leave one out.")
    asked[:0] = _ask_about_table(grid, layout, media)
    if clash := clash_in(steps):
        row = next(row for row in found if clash[1] in found[row])
        if (text := layout.remarks[row]) not in layout.meant:
            message = f'Row {row + 1} ("{text}") makes an insertion dearer when more are bought. Is that so?'
            choices = means(AS_IT_STANDS, [text], UNUSED), rows_are("Leave the steps out", found)
            asked.append(Ambiguity(message, choices, cells=((row, 0),)))
    return replace(layout, steps=ladder(steps))


def written_steps(line: str) -> Steps:
    """Read the volume discounts in a line such as "Series: 5% from 3, 10% from 6", if it has any."""
    with suppress(InputError):
        return volume_steps(line)
    return _rising_series(line)


def _rising_series(line: str) -> Steps:
    """Read two or more pairs of a count and a percentage that both rise, whatever the words between them."""
    line = _YEAR_OR_RANGE_END.sub("", line)
    figures = list(_FIGURE.finditer(line))
    counts, shares = figures[::2], figures[1::2]
    if counts and counts[0]["percent"]:
        counts, shares = shares, counts
    is_paired = all(count[0].isdecimal() for count in counts) and all(share["percent"] for share in shares)
    if not (is_paired and len(counts) == len(shares) > 1) or currency_in(line) or _UPPER_BOUND.search(line):
        return ()
    starts = {figure: before.end() for before, figure in pairwise(figures)}
    steps = [
        (
            int(count[0]) + bool(_LOWER_BOUND.search(line, starts.get(count, 0), count.start())),
            share_in(share),
        )
        for count, share in zip(counts, shares, strict=True)
    ]
    rises = all(fewer[0] < more[0] and fewer[1] < more[1] for fewer, more in pairwise(steps))
    is_possible = steps[0][0] > 0 and steps[-1][0] < 1000 and steps[-1][1] < 1
    return tuple(VolumeDiscount(*step) for step in steps) if rises and is_possible else ()


def _ask_about_table(grid: SheetGrid, layout: RateLayout, media: Sequence[Vehicle]) -> list[Ambiguity]:
    """Ask about the steps under the last price, together with the headings just above them."""
    lines = grid.filled_rows

    def is_unpriced(row: int) -> bool:
        figures = (text for text in lines[row] if re.search(r"\d{3}", text))
        is_shares = row >= layout.header.stop and all(map(_SHARE.fullmatch, figures))
        return is_shares and not known_names(lines[row], media)

    foot = sorted(row for row in takewhile(is_unpriced, reversed(list(lines))) if row not in layout.given)
    found = _steps_in(lines, foot, media)
    steps = dict.fromkeys(step for own in found.values() for step in own if step.discount)
    if not steps or not any(row < min(found) for row in layout.rows):
        return []
    above = range(min(found) - 1, foot[0] - 1, -1)
    headings = list(takewhile(lambda row: row in foot and not re.search(r"\d", "".join(lines[row])), above))
    texts = [f'"{" ".join(filter(None, lines[row]))}"' for row in reversed(headings)]
    said = listed([f"{100 * step.discount:g}% from {step.insertions} insertions" for step in steps], 12)
    unused = {row + 1: UNUSED for row in headings}
    choices = (
        Resolution(label, {"rows": unused | {row + 1: meant for row in found}})
        for label, meant in (("It is a volume discount on every price", VOLUME), ("Leave it out", UNUSED))
    )
    under = f", under {listed(texts, 3)}," * bool(texts)
    message = f"The table from row {min(found) + 1}{under} may give {said}. Does it?"
    return [Ambiguity(message, tuple(choices), cells=tuple((row, 0) for row in found))]


def _steps_in(
    lines: Mapping[int, list[str]], rows: Sequence[int], media: Sequence[Vehicle]
) -> dict[int, Steps]:
    """Read the rows that have a count beside a percentage, or counts over a row of percentages."""
    found: dict[int, Steps] = {}
    for row in rows:
        filled = list(filter(None, lines[row]))
        if len(filled) == 2 and (step := _step(filled[0], filled[1], media)):
            found[row] = (step,)
        elif row - 1 in rows and row - 1 not in found:
            columns = zip(lines[row - 1], lines[row], strict=True)
            pairs = [pair for pair in columns if re.search(r"\d", "".join(pair))]
            steps = tuple(step for pair in pairs if (step := _step(*pair, media)))
            if steps and len(steps) == len(pairs):
                found[row - 1] = found[row] = steps
    return found


def _step(count: str, share: str, media: Sequence[Vehicle]) -> VolumeDiscount | None:
    """Read "From 3 insertions" or "3-5x" with "5%" or 0.05. A name or a size with a figure is no count."""
    counted, off = _COUNT.fullmatch(count), _SHARE.fullmatch(share)
    if not (counted and off):
        return None
    if currency_in(count) or read_heading(count).is_sized or known_names([count], media):
        return None
    discount = share_in(off) if off["percent"] else float(share.strip("-–").replace(",", ".") or 0)
    least = int(counted["least"]) + bool(_LOWER_BOUND.search(counted["before"]))
    least = 1 if _UPPER_BOUND.search(count) else least
    return VolumeDiscount(least, discount) if discount < 1 else None
