"""Vehicles from their columns, with last-issue and frequency answers paired by name."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mediaplanner.domain.arrays import Ints
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.medium import medium_of_survey_group
from mediaplanner.domain.readership import Readership, ReadershipKind
from mediaplanner.domain.recipe import Coding, ColumnRole, Recipe
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.sheets.grid import look_up
from mediaplanner.importers.surveys.columns.ambiguities import ask_about, ask_if_minus_one_is_yes
from mediaplanner.importers.surveys.columns.frequency_classes import order_by_last_issue
from mediaplanner.importers.surveys.columns.issues import stated_issues
from mediaplanner.importers.surveys.columns.scales import block_scales
from mediaplanner.importers.surveys.columns.volumes import propose_volumes
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, fold
from mediaplanner.importers.surveys.table.fields import ColumnShape, SurveyField

_LONGEST_GROUP = 40


@dataclass(frozen=True)
class VehicleColumns:
    """A vehicle's columns: one, or its last-issue answer and then its frequency."""

    name: str
    columns: tuple[DraftColumn, ...]


def find_titles(draft: SurveyDraft) -> list[VehicleColumns]:
    """Find each vehicle's column or pair of columns, and give each column its scale."""
    pairs = _pairs(draft.columns)
    for last_issue, frequency in (pair.columns for pair in pairs):
        last_issue.role = frequency.role = ColumnRole.VEHICLE
    leading = {pair.columns[0].name: pair for pair in pairs}
    following = {pair.columns[1].name: pair.columns[0] for pair in pairs}
    _give_scales(draft, leading, following)
    ask_if_minus_one_is_yes(draft)
    titles = [
        leading.get(column.name) or VehicleColumns(_own_name(column.field, draft.recipe), (column,))
        for column in draft.vehicles
        if column.name not in following
    ]
    _ask_which_question(draft, titles)
    for name, title in zip(_told_apart(titles), titles, strict=True):
        for column in title.columns:
            column.vehicle = name
    return [VehicleColumns(title.columns[0].vehicle, title.columns) for title in titles]


def _told_apart(titles: Sequence[VehicleColumns]) -> list[str]:
    """Name each vehicle. Namesakes take the heading over them, as "Print" takes "Vogue", or else a number."""
    overs = [title.columns[0].field.question for title in titles]
    counts = Counter(title.name for title in titles)
    return names.unique_names(
        f"{over}: {title.name}"
        if counts[title.name] > 1 and "?" not in over and 0 < len(over) <= _LONGEST_GROUP
        else title.name
        for title, over in zip(titles, overs, strict=True)
    )


def _ask_which_question(draft: SurveyDraft, titles: Sequence[VehicleColumns]) -> None:
    """Ask which question measures reading, where several list the same titles."""
    askers: dict[str, list[DraftColumn]] = defaultdict(list)
    for title in titles if not draft.is_told else ():
        column, field = title.columns[0], title.columns[0].field
        name = title.name if field.question else names.after_prefix(title.name)
        words = names.plain(name)  # Under each title may stand a measure, or a form such as "Print".
        is_title = not (names.is_marker(name) or names.MEDIA.fullmatch(words) or name.endswith("?"))
        if _question_over(field) and is_title and not (field.rule.role or draft.is_declared(column)):
            askers[fold(name)].append(column)
    twice = next((own for own in askers.values() if len({_question_over(c.field) for c in own}) > 1), None)
    if twice:
        vehicles, questions = draft.vehicles, [_question_over(c.field) for c in twice]
        blocks = {q: [column for column in vehicles if _question_over(column.field) == q] for q in questions}
        if len(blocks) > max(3, *map(len, blocks.values())):
            return  # Many headings over a few options are titles over their forms.
        every = [column for block in blocks.values() for column in block]
        choices = [
            draft.choice(q, [c for c in every if c not in blocks[q]], role="demographic") for q in blocks
        ]
        choices.append(draft.choice("All of them", every, role="vehicle"))
        problem = f", and {len(blocks)} questions list that title. Which of them measures reading?"
        draft.ask_at(twice[-1].field, 0, problem, *choices)


def _question_over(field: SurveyField) -> str:
    """Return a field's question, or a prefix such as "Ever read" that stands for one."""
    prefix = names.prefix_of(field.option)
    words = names.plain(prefix)
    is_medium = all(map(names.MEDIA.fullmatch, words.split())) and not names.EXPOSURE.search(words)
    return field.question or ("" if is_medium or names.CODE.fullmatch(prefix) else prefix)


def _give_scales(
    draft: SurveyDraft, last_issues: Container[str], partners: Mapping[str, DraftColumn]
) -> None:
    """Read the vehicles block by block. `partners` has the last-issue column of each frequency."""
    blocks: dict[tuple[bool, bool, str], list[DraftColumn]] = defaultdict(list)
    for column in draft.vehicles:
        blocks[column.name in partners, column.name in last_issues, column.block].append(column)
    for (are_paired, are_last_issue, _), block in sorted(blocks.items(), key=lambda item: item[0][0]):
        if not (are_paired or are_last_issue):
            propose_volumes(draft, block)
        _mark_own_codes(block)
        for column, scale in zip(block, block_scales([c.field for c in block], are_last_issue), strict=True):
            column.scale = scale
        if are_paired and order_by_last_issue([(partners[column.name], column) for column in block]):
            draft.notes.append(
                f'The classes of "{block[0].name}" and its like are ordered by who read the last issue.'
            )
        ask_about(draft, block)


def _mark_own_codes(block: Sequence[DraftColumn]) -> None:
    """Recognise a block that ticks its first title with 1, its second with 2, and so on."""
    codes: dict[float, DraftColumn] = {}
    for column in block:
        field = column.field
        own = field.numbers[field.meanings.are(AnswerKind.NUMBER) & (field.numbers > 0)].tolist()
        is_said = field.rule.issues or field.rule.coding or stated_issues(field)
        if len(own) > 1 or codes.keys() & own or is_said:
            return
        codes |= dict.fromkeys(own, column)
    if len(codes) > 2 and all(code.is_integer() for code in codes):
        for code, column in codes.items():
            column.field = replace(column.field, ticked=code)


def _own_name(field: SurveyField, recipe: Recipe) -> str:
    """Name a vehicle. A column that was asked for by its code or variable name goes by that name."""
    if field.rule.name:
        return field.rule.name
    asked = recipe.vehicles or ()
    return next((name for name in asked if " ".join(name.split()) in field.aliases), field.option)


def _pairs(columns: Sequence[DraftColumn]) -> list[VehicleColumns]:
    """Pair each last-issue column with the frequency column of the same title, unless that is ruled out."""
    by_title: dict[str, list[DraftColumn]] = defaultdict(list)
    frequencies = []
    for column in columns:
        field = column.field
        is_taken = column.role in (ColumnRole.WEIGHT, ColumnRole.TITLES)
        if is_taken or field.rule.role not in (None, ColumnRole.VEHICLE):
            continue
        if titles := _frequency_titles(column):
            frequencies.append((column, titles))
        # "Read: Happy Days" has a marker at each end, so its answers decide.
        unmarked = names.without_marker(field.option, "last issue")
        is_count = field.shape is ColumnShape.COUNT
        could_lead = column.role is ColumnRole.VEHICLE and (
            field.is_two_way or is_count or not field.said.size
        )
        if could_lead and ((unmarked and not is_count) or not titles):
            own = [field.rule.name] if field.rule.name else [field.option, *unmarked]
            for title in dict.fromkeys(map(names.plain, own)):
                by_title[title].append(column)
    pairs, used = [], set()
    for column, titles in frequencies:
        for title in titles:
            partners = [o for o in by_title[names.plain(title)] if o.name not in used and o is not column]
            if len(partners) == 1 and column.name not in used:
                used |= {partners[0].name, column.name}
                pairs.append(VehicleColumns(title, (partners[0], column)))
                break
    return pairs


def _frequency_titles(column: DraftColumn) -> list[str]:
    """List the titles whose frequency this column may hold."""
    field = column.field
    if field.rule.name:
        is_yes_no = field.rule.coding is Coding.YES_NO or field.is_two_way
        return [] if is_yes_no and not field.rule.issues else [field.rule.name]
    is_scale = field.shape is ColumnShape.SCALE
    if names.ABOUT_FREQUENCY.search(names.plain(field.question)) or (is_scale and field.question):
        return [field.option]
    is_graded = is_scale or field.shape in (ColumnShape.COUNT, ColumnShape.FRACTION)
    is_namesake = column.role is ColumnRole.VEHICLE and is_graded and field.name != field.option
    return list(names.without_marker(field.option, "frequency")) or ([field.option] if is_namesake else [])


def build_vehicle(title: VehicleColumns, rows: Ints | slice) -> Vehicle:
    """Build a vehicle from its columns, for the rows in the base."""
    rules = [column.field.rule for column in title.columns]
    repeat = next((rule.repeat for rule in rules if rule.repeat is not None), None)
    group = next((rule.group for rule in rules if rule.group is not None), _group(title))
    medium = medium_of_survey_group(group)
    return Vehicle(title.name, title.name, _readership(title, rows), group, repeat=repeat, medium=medium)


def _group(title: VehicleColumns) -> str:
    first = title.columns[0]
    if first.field.group:
        return first.field.group
    if not first.block or (len(title.columns) > 1 and not first.field.question):
        return title.name.partition(": ")[0] if ": " in title.name else ""
    if names.plain(first.block) in ("last issue", "frequency", "freq", "read"):
        return ""
    question = first.block.partition("?")[0] + "?" * ("?" in first.block)
    is_short = len(question) <= _LONGEST_GROUP
    return question if is_short else question[: _LONGEST_GROUP - 1].rsplit(" ", 1)[0] + "…"


def _readership(title: VehicleColumns, rows: Ints | slice) -> Readership:
    first, main = title.columns[0], title.columns[-1]
    scale, values = main.reading, np.nan_to_num(main.reading.values)
    codes = main.codes[rows]
    last_issue = (first.reading.values > 0)[first.codes[rows]] if first is not main else None
    if scale.coding is Coding.YES_NO and last_issue is None:
        readership = Readership(ReadershipKind.YES_NO, look_up(values > 0, codes))
        if main.field.rule.coding is not Coding.VOLUME:
            return readership
        amounts = np.where(values > 0, np.nan_to_num(main.field.numbers, nan=1.0), 0)
        return replace(readership, volumes=amounts[codes])
    if scale.coding in (Coding.PROBABILITY, Coding.PERCENT):
        return Readership(ReadershipKind.PROBABILITY, last_issue, probabilities=values[codes])
    if scale.coding is Coding.ISSUES:
        kind = ReadershipKind.ISSUES if last_issue is None else ReadershipKind.LAST_ISSUE_AND_CLASS
        return Readership(kind, last_issue, look_up(values.astype(np.uint8), codes), scale.issues)
    levels, classes = np.unique(np.append(values, 0.0), return_inverse=True)
    if len(levels) > np.iinfo(np.uint8).max:
        raise InputError(
            f'"{main.name}" has too many different answers for a frequency scale. Read it as probabilities.'
        )
    codes = classes.astype(np.uint8)[codes]
    if last_issue is not None:
        return Readership(ReadershipKind.LAST_ISSUE_AND_CLASS, last_issue, codes)
    return Readership(ReadershipKind.LABELS, classes=codes, class_probabilities=tuple(levels.tolist()))
