"""Columns whose readers overlap with those of others as separate vehicles' readers never do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import permutations
from math import prod
from operator import or_

import numpy as np

from mediaplanner.domain.phrases import listed, quoted
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.surveys.columns.split_samples import sampled_bits
from mediaplanner.importers.surveys.draft import Block, DraftColumn, SurveyDraft, by_block

_FEWEST_READERS = 25
_MOST_COMPARED = 600
_MOST_PERIODS = 6
_MOST_GROUPS = 100
_SLIPS = 0.05  # The share of answers that may break a questionnaire's own logic.
_NO_ACCIDENT = 1e-4

# The respondents who read each column, one bit for each.
Readers = dict[DraftColumn, int]


def ask_about_overlaps(draft: SurveyDraft) -> None:
    """Ask about columns that sum up others, and about titles that come once for each of several periods."""
    if draft.recipe.vehicles is not None or len(draft.vehicles) < 3:
        return
    readers, everybody = _readers(draft.vehicles)
    ruled = {name for rule in draft.recipe.rules for name in rule.columns}  # Not only by its list's name.
    new = {c: bits for c, bits in readers.items() if not draft.earlier_role(c.name)}
    told = {c for c in new if c.field.rule.role and (c.name in ruled or not c.field.is_derived)}
    told.update(filter(draft.is_declared, new))
    if _ask_about_periods(
        draft, {c: bits for c, bits in new.items() if c not in told}, everybody.bit_count()
    ):
        return
    singled_out = {rule.columns[0] for rule in draft.recipe.rules if rule.role and len(rule.columns) == 1}
    for block in by_block(draft.vehicles).values():
        unsettled = (column for column in block if new.get(column) and column.name not in singled_out)
        for column in unsettled if 2 < len(block) <= _MOST_COMPARED else ():
            _ask_about_net(draft, column, block, readers, everybody)


def traits_among(draft: SurveyDraft, columns: Block) -> Iterator[tuple[Block, str]]:
    """Yield the yes/no columns that describe people and not their reading, with what shows it."""
    if not columns:
        return
    readers, everybody = _readers(columns)
    people = everybody.bit_count()
    varied = {
        c: own for c, own in readers.items() if _FEWEST_READERS <= own.bit_count() <= people - _FEWEST_READERS
    }
    for question in [] if draft.is_general else draft.having(ColumnRole.DEMOGRAPHIC):
        codes = np.arange(question.field.answers.distinct)
        if len(codes) <= min(people / 4, _MOST_GROUPS):
            groups = [sampled_bits(question, np.equal(codes, code)) for code in codes]
            recodes = [c for c, own in varied.items() if all(own & group in (0, group) for group in groups)]
            yield recodes, f'its answers follow from those to "{question.name}"'
    for start in range(len(columns)) if people >= 2 * _FEWEST_READERS else ():
        run = _exclusive_run(columns[start:], readers)
        if len(run) < len(draft.vehicles) and sum(readers[column] for column in run) == everybody:
            yield run, "everybody has exactly one of it and its neighbours" if run[1:] else "everybody has it"


def _exclusive_run(columns: Block, readers: Readers) -> Block:
    """Take the first columns, for as long as nobody is in two of them."""
    seen = 0
    for at, column in enumerate(columns):
        if readers[column] & seen:
            return columns[:at]
        seen |= readers[column]
    return columns


def _readers(columns: Block) -> tuple[Readers, int]:
    """Find the readers of each column, and all the respondents."""
    everybody = sampled_bits(columns[0], np.ones(columns[0].field.answers.distinct, dtype=bool))
    return {column: sampled_bits(column, column.reading.values > 0) for column in columns}, everybody


def _ask_about_net(
    draft: SurveyDraft, column: DraftColumn, block: Block, readers: Readers, everybody: int
) -> None:
    """Ask about a column that holds those who read any of some others in its block, or none of them."""
    own, others = readers[column], [readers[other] for other in block if other.vehicle != column.vehicle]
    parts = [bits for bits in others if bits & own == bits != own]
    size, covered = own.bit_count(), reduce(or_, parts, 0).bit_count()
    # A net may also count titles that the file leaves out.
    is_wider = (
        len(parts) > 1 and covered > size / 2 and (size / everybody.bit_count()) ** covered < _NO_ACCIDENT
    )
    is_wider &= not column.field.rule.role  # So too does a longer period that the planner has kept.
    is_any = size >= _FEWEST_READERS and own != everybody and (covered == size or is_wider)
    apart = [bits for bits in others if not bits & own]  # Another list may stand in the same block.
    fills_gap = reduce(or_, apart, own) == everybody
    if not (is_any or _shuns(own, apart if fills_gap else others, everybody.bit_count())):
        return
    where = "wherever any of several" if is_any else "just where none of the"
    problem = f", {where} other vehicles is read. Is it only a summary of them?"
    choices = draft.choices([column], "role", {"Set it aside": "ignore", "It is a vehicle": "vehicle"})
    at = block.index(column)
    if not is_any and at >= len(block) - 2:  # Where "none" is in unknown words, so is "other".
        beside = [other for other in block[at - 1 :] if other is not column]
        problem += (
            f' A column beside it may stand for "other": check {quoted([other.name for other in beside])}.'
        )
        choices += [
            draft.choice(f"Set aside {other.name} too", [column, other], role="ignore") for other in beside
        ]
    draft.ask(column, column.reading.values > 0, problem, *choices)


def _shuns(own: int, others: list[int], people: int) -> bool:
    """Whether an option is all but never ticked with others that are ticked together, and not by chance."""
    union = reduce(or_, others, 0)
    size, reached = own.bit_count(), union.bit_count()
    if (own & union).bit_count() > _SLIPS * size * reached / people:
        return False
    alone = (own & ~union).bit_count()
    chance = prod((people - reached - n) / (people - n) for n in range(alone))
    return chance < _NO_ACCIDENT and sum(map(int.bit_count, others)) > reached


def _ask_about_periods(draft: SurveyDraft, readers: Readers, people: int) -> bool:
    """Ask where several titles come with the same tags, and those under one tag are also under another."""
    titles = _by_stem(list(readers))
    pairs: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for tagged in titles:
        for (tag, inner), (wider, outer) in permutations(tagged.items(), 2):
            pairs[tag, wider].append((readers[inner], readers[outer]))
    nested = [tags for tags, own in pairs.items() if len(own) > 1 and _are_nested(own, people)]
    if not nested:
        return False
    tags = dict.fromkeys(tag for pair in nested if set(pair) & set(nested[0]) for tag in pair)
    titles = [tagged for tagged in titles if len(tagged.keys() & tags) > 1]
    periods = {tag: [tagged[tag] for tagged in titles if tag in tagged] for tag in tags}
    every = [column for block in periods.values() for column in block]
    choices = [
        draft.choice(listed([c.name for c in own], 2), [c for c in every if c not in own], role="demographic")
        for own in periods.values()
    ]
    inner, outer = next([own[tag] for tag in nested[0]] for own in titles if own.keys() >= set(nested[0]))
    problem = (
        f', and its readers are among those of "{outer.name}". The titles may be listed once for each '
        "period. Which columns measure reading?"
    )
    draft.ask(
        inner, inner.reading.values > 0, problem, *choices, draft.choice("All of them", every, role="vehicle")
    )
    return True


def _by_stem(columns: Block) -> list[dict[str, DraftColumn]]:
    """Group the vehicles whose names share a start or an end, each under the rest of its name: its tag."""
    stems: dict[str, dict[str, DraftColumn]] = defaultdict(dict)
    for name, column in {column.vehicle: column for column in columns}.items():
        words = re.findall(r"[^\W\d_]+|\d+", name.casefold())
        for cut in range(len(words)):
            start, end = " ".join(words[:cut]), " ".join(words[cut:])
            stems[end][start] = stems[start][end] = column
    return [tagged for stem, tagged in stems.items() if stem and 1 < len(tagged) <= _MOST_PERIODS]


def _are_nested(pairs: list[tuple[int, int]], people: int) -> bool:
    """Whether hardly anybody is in the first of a pair and not the second, where chance would put many."""
    outside = sum((inner & ~outer).bit_count() for inner, outer in pairs)
    by_chance = sum(inner.bit_count() * (1 - outer.bit_count() / people) for inner, outer in pairs)
    is_wider = any(outer & ~inner for inner, outer in pairs)
    return is_wider and by_chance >= _FEWEST_READERS / 2 and outside <= _SLIPS * by_chance
