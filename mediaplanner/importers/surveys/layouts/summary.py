"""A published summary, with a row for each vehicle and no respondents."""

import re
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.numerals import scan_numeral
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.published_tables import survey_from_summary
from mediaplanner.domain.recipe import Coding, ColumnRole, RowLayout
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.survey import PublishedMeasure, Survey
from mediaplanner.importers.money import parse_amounts
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets import ParsedNumbers
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder, check_names, with_rules
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import fold
from mediaplanner.importers.surveys.table.fields import ColumnShape, FieldTable, SurveyField
from mediaplanner.importers.surveys.table.rows import TOTAL

_AUDIENCE = re.compile(
    r"(average issue |total |(dai|week|month)ly )?"
    r"(audience|readers|readership|reach|coverage|air|viewers|listeners|rating)\b.*"
)
_EVERYBODY = re.compile(
    r"(all )?(adults|women|men|people|respondents|population|universe|(weighted )?base)( \d.*)?|all"
)
_SAMPLE_SIZE = re.compile(r"(unweighted|effective) (base|total|sample)|sample size")
_NET = re.compile(r"(any|all)\b.*|.*(\b(total[te]?|net)\b| \+ ).*")
_UNITS = {r"\(00s?\)": 1e2, r"\b1?[,.']?000s?\b|thousand": 1e3, r"million|\bmn?\b|\bmio\b": 1e6}
_IN_THOUSANDS = re.compile(r"\(\W?000s?\)|(?<!\d)'000|\(thousands\)|in (thousands|'?000s?\b)")
_RESPONDENTS = Resolution("Each row is a respondent", {"layout": "respondents"})
_LARGEST_SAMPLE = 100_000
_DWARFS = 2  # Times the sum of all the other rows.
_UNDUPLICATED = 0.8  # The least share of its parts' sum at which a row looks like their net.


def _title_field(frame: FieldTable) -> SurveyField | None:
    chosen = [
        field
        for field in frame.fields
        if field.rule.role in (ColumnRole.TITLES, ColumnRole.VEHICLE) and field.answers.texts[1:]
    ]
    proposed = [field for field in frame.fields if not field.rule.role and _holds_names(field)]
    return next(iter(chosen + proposed), None)


def _holds_names(field: SurveyField) -> bool:
    """Whether a column's texts seldom repeat. Up to half may be blank, as over rows of percentages."""
    size = len(field.answers)
    return len(field.answers.texts) > max(0.7 * (size - field.answers.counts[0]), size / 2)


def is_summary(frame: FieldTable) -> bool:
    """Whether the table is a summary: a column of names that do not repeat, and one of audiences."""
    title = _title_field(frame) if len(frame.rows) <= 5000 else None
    has_ticks = any(field.shape is ColumnShape.YES_NO and not field.is_bare_label for field in frame.fields)
    if title is None or title.is_id or has_ticks:
        return False
    return any(field.is_called(_AUDIENCE) and len(field.answers.numbers) for field in frame.fields)


def ask_if_crosstab(draft: SurveyDraft) -> None:
    """Ask about a table that gives each vehicle several rows, such as Audience (000), Resps and %Col."""
    if len(draft.frame.fields) < 3 or draft.recipe.layout:
        return
    title, kind, *rest = draft.frame.fields
    labels, figures = kind.first_labels[1:], [field for field in rest if len(field.answers.numbers)]
    audience = next((label for label in labels if _AUDIENCE.fullmatch(names.plain(label))), "")
    if audience and figures and "%" in "".join(labels) and not title.is_id:
        rows = kind.answers.codes == labels.index(audience) + 1
        problem = f". This is a crosstab, with several rows for each vehicle: {listed(labels)}. "
        problem += f'Only the "{audience}" rows can be read, and they alone must name a vehicle.'
        ways = {
            f.name: {title.name: "titles", f.name: {"role": "audience", "name": audience}}
            for f in figures[:4]
        }
        choices = (
            Resolution(f"The audience is {name}", {"layout": "summary", "columns": columns})
            for name, columns in ways.items()
            if np.array_equal(rows, title.answers.codes > 0)
        )
        draft.ask_at(kind, int(rows.argmax()), problem, *choices, _RESPONDENTS)


def ask_if_results(draft: SurveyDraft) -> None:
    """Ask about a table whose rows are years or groups and whose cells are shares: it has no respondents."""
    first, *rest = draft.frame.fields
    is_open = draft.layout is RowLayout.RESPONDENTS and not (draft.recipe.layout or draft.ambiguities)
    if not is_open or len(draft.frame.rows) > 100 or first.is_id:
        return
    # The names may follow a rank. Then, or under a title about audiences, any other words are no answers.
    is_ranked = bool(rest) and _holds_names(rest[0]) and first.answers.numbers[:1].tolist() == [1]
    title = _title_field(draft.frame) if is_ranked or _AUDIENCE.search(names.plain(draft.remarks)) else None
    if title:
        first, *rest = draft.frame.fields[draft.frame.fields.index(title) :]
    rest = [f for f in rest if not f.is_categorical or (f.is_called(names.DEMOGRAPHIC) and not title)]
    numbers, size = first.answers.numbers, len(draft.frame.rows)
    unnamed = min(first.answers.counts[0], size // 2)  # Such as rows of units or percentages.
    are_labels = len(first.answers.texts) > size - unnamed or (
        len(numbers) == size and 1900 < numbers[0] <= numbers[-1] < 2100
    )
    are_shares = all(
        f.shape in (ColumnShape.FRACTION, ColumnShape.OTHER) and len(f.answers.numbers) for f in rest
    )
    if rest and are_labels and are_shares:
        problem = (
            ", and the other columns hold figures for it. This is a table of results, with no respondents to "
            'plan on. Import the survey itself, or a table with a row for each vehicle and an "Audience".'
        )
        audiences = (
            Resolution(f"The audience is {f.name}", {"layout": "summary", "columns": {f.name: "audience"}})
            for f in (() if len(numbers) else rest[:4])
        )
        draft.ask_at(first, int(np.argmax(first.answers.codes > 0)), problem, *audiences, _RESPONDENTS)


def survey_of_summary(draft: SurveyDraft, name: str) -> Survey | None:
    """Build a survey with no respondents from a row per vehicle. None while a question is open."""
    if title := _title_field(draft.frame):
        draft.frame = _named_rows(draft.frame, title)
    frame, title = draft.frame, _title_field(draft.frame)
    numeric = [f for f in frame.fields if f is not title and f.named and len(f.answers.numbers)]
    roles = {field.name: ColumnRole.MEASURE for field in numeric if not field.is_id}
    if not any(field.rule.role is ColumnRole.AUDIENCE for field in frame.fields):
        rivals = [field for field in numeric if field.is_called(_AUDIENCE) and not field.rule.role]
        roles |= {field.name: ColumnRole.AUDIENCE for field in rivals[:1]}
        if not all(_is_same_audience(rivals[0], field) for field in rivals[1:]):
            choices = (Resolution(field.name, {"columns": {field.name: "audience"}}) for field in rivals[:5])
            draft.ask_at(rivals[1], 0, ". Which column has the audience to plan on?", *choices)
    roles |= {f.name: f.rule.role for f in frame.fields if f.rule.role}
    roles |= {title.name: ColumnRole.TITLES} if title else {}
    draft.columns = [DraftColumn(f, roles.get(f.name, ColumnRole.IGNORE), "") for f in frame.fields]
    if title is None or not draft.having(ColumnRole.AUDIENCE):
        draft.ask_about_table(
            "A summary table needs a column of vehicles and one of audiences. Set the columns' roles."
        )
        return None
    audience = draft.having(ColumnRole.AUDIENCE)[0].field
    sizes, is_share = _audiences(draft, audience)
    measures = {column.name: _published(column.field).values for column in draft.having(ColumnRole.MEASURE)}
    rows, total = _vehicle_rows(draft, title, audience, sizes, list(measures.values()))
    if total and total < _LARGEST_SAMPLE and "weighted base" in map(fold, title.answers.texts):
        sizes, is_share = sizes / total, True  # A survey's tables count respondents, and not the population.
    _ask_about_namesakes(draft, title, rows)
    if aside := [column.name for column in draft.having(ColumnRole.IGNORE)]:
        draft.notes.append(f"Set aside: {listed(aside, 12)}.")
    draft.notes.append(
        f'The largest vehicle in "{audience.name}" is read '
        f"as {np.max(sizes[rows]):{'.2%' if is_share else ',.0f'}}."
    )
    universe = draft.recipe.universe or (None if is_share else total)
    if not is_share and universe is None:
        message = f'"{audience.name}" counts people, and no row gives the total. Give the universe.'
        draft.ask_about_table(message, hint="Use universe=.")
        return None
    shares = sizes if is_share or universe is None else sizes / (total or universe)
    if not (is_share or audience.rule.name or total) and sizes[rows].max() < (universe or 0) / 500:
        units = {"Thousands": "(000)", "Lakhs": "(lakh)", "Millions": "(m)", "Per cent": "%"}
        headings = {label: f"Audience {unit}" for label, unit in (units | {"People": "(people)"}).items()}
        problem = ", which is very few people. What do the figures count?"
        draft.ask_at(audience, rows[0], problem, *draft.choices([audience], "name", headings))
    if draft.ambiguities:
        return None
    wanted = _wanted(draft, title, rows)
    published = [PublishedMeasure(heading, values[list(wanted)]) for heading, values in measures.items()]
    audiences = {field.name: float(shares[row]) for row, field in wanted.items()}
    survey = survey_from_summary(name, audiences, universe, published)
    return survey.with_vehicles(
        *(replace(survey.by_id[f.name], repeat=f.rule.repeat) for f in wanted.values())
    )


def _named_rows(frame: FieldTable, title: SurveyField) -> FieldTable:
    """Drop the rows with no name, and the sample's size. Units above the first name join the headings."""
    is_named = np.array(
        [bool(label) and not _SAMPLE_SIZE.match(fold(label)) for label in title.answers.labels]
    )
    above = range(title.first_row(np.arange(title.answers.distinct) > 0))
    fields = (
        replace(f, question=" ".join([f.question, *map(f.cells.text, above)]).strip()) for f in frame.fields
    )
    return FieldTable(tuple(fields), frame.rows).take(is_named[title.answers.codes])


def _is_same_audience(one: SurveyField, other: SurveyField) -> bool:
    """Whether one column is the other as a percentage, to within its rounding."""
    shares = [field for field in (one, other) if "%" in "".join((field.name, *field.cells.texts))]
    figures = np.array([_published(field).values for field in (one, other)])
    both = figures[:, (figures > 0).all(axis=0)]
    first, second = both / both.sum(axis=1, keepdims=True)
    return len(shares) == 1 and np.allclose(first, second, rtol=0.05, atol=0.01)


def _ask_about_namesakes(draft: SurveyDraft, title: SurveyField, rows: list[int]) -> None:
    """Ask about a title that has several rows, as it has for each region, edition or year."""
    first: dict[int, int] = {}
    again = [row for row in rows if first.setdefault(int(title.answers.codes[row]), row) != row]
    if again := [row for row in again if draft.frame.rows[row] not in draft.row_meanings]:
        numbers = draft.frame.rows[again].tolist()
        meanings = {"Take only each title's first row": UNUSED, "Each row is a vehicle of its own": "answers"}
        choices = (Resolution(text, {"rows": dict.fromkeys(numbers, to)}) for text, to in meanings.items())
        problem = (
            ", as an earlier row does. Each may be only a part of its audience. Which rows are vehicles?"
        )
        draft.ask_at(title, again[0], problem, *choices)


def _wanted(draft: SurveyDraft, title: SurveyField, rows: list[int]) -> dict[int, SurveyField]:
    """Select the rows that the recipe asks for. Each stands in as a field, so that rules can name it."""
    titles = names.unique_names(title.answers.text(row) for row in rows)
    stand_ins = FieldTable(tuple(SurveyField(name, title.cells, name) for name in titles), draft.frame.rows)
    fields = with_rules(stand_ins, draft.recipe).fields
    check_names(draft.recipe, (*fields, *draft.frame.fields))
    kept = set(titles) if draft.recipe.vehicles is None else FieldFinder(fields).all(draft.recipe.vehicles)
    if not kept:
        raise InputError(f'None of the vehicles asked for is listed under "{title.name}".')
    return {row: field for row, field in zip(rows, fields, strict=True) if field.name in kept}


def _published(field: SurveyField) -> ParsedNumbers:
    """Read published figures, in which 30,344 is no decimal unless another cell says so."""
    return parse_amounts(field.cells, field.rule.decimal)


def _audiences(draft: SurveyDraft, field: SurveyField) -> tuple[Floats, bool]:
    """Read the audiences. Returns them, and whether they are shares rather than people."""
    values, heading = _published(field).values, fold(field.rule.name or f"{field.question} {field.name}")
    if np.isnan(values).all():
        raise InputError(f'"{field.name}" holds no numbers, so it cannot be the audience.')
    for pattern, unit in _UNITS.items():
        if re.search(pattern, heading):
            return values * unit, False
    for word in re.findall(r"[a-z]+", heading):
        if (numeral := scan_numeral(f"1 {word}")) and numeral.size > 1:
            return values * numeral.size, False
    if any("%" in text for text in field.cells.texts):
        return values, True
    is_percent = bool(re.search(r"%|percent|pct|rating|coverage", heading)) and np.nanmax(values) <= 100
    if np.nanmax(values) <= 1:
        # A sheet keeps 18.2% as 0.182, whereas a small percentage is printed to two places at most.
        if is_percent and not field.rule.coding and np.allclose(values, values.round(2), equal_nan=True):
            value = values[row := int(np.nanargmax(values))]
            codings = {f"It is {value:g}%": "percent", f"It is {value:.0%}": "probability"}
            problem = f", which could be {value:g}% or {value:.0%}. Say which."
            draft.ask_at(field, row, problem, *draft.choices([field], "coding", codings))
        return values / (100 if field.rule.coding is Coding.PERCENT else 1), True
    unit = 1e3 if _IN_THOUSANDS.search(fold(draft.remarks)) and not field.rule.name else 1
    return (values / 100, True) if is_percent else (values * unit, False)


def _nets(labels: dict[int, str], sizes: Floats) -> set[int]:
    """Find the rows that may sum up others: by dwarfing all the rest, by name, or by heading sections."""
    rows, own = list(labels), sizes[list(labels)]
    ends = {row: sizes[row] / (own.sum() - sizes[row]) for row in (rows[0], rows[-1])} if rows[4:] else {}
    found = {row for row, ratio in ends.items() if ratio > _DWARFS or np.isclose(ratio, 1, rtol=1e-3)}
    for at, row in enumerate(rows):
        if _NET.fullmatch(labels[row]) and np.sum(own[max(at - 2, 0) : at + 3] < own[at]) > 1:
            found.add(row)
    under_total = rows[1:] if rows and own[0] == own.max() else []
    if under_total[2:] and own[1] > _UNDUPLICATED * own[0] and own[2:].max() < _UNDUPLICATED * own[1]:
        found.add(rows[1])  # Nearly everybody, and well above the rest: the one category of the table.
    return found.union(_section_heads(rows, sizes), _section_heads(under_total, sizes))


def _section_heads(rows: list[int], sizes: Floats) -> list[int]:
    """Find each section's first row, if the whole table is sections that those rows about cover."""
    own = np.append(sizes[rows], 0)
    starts = [
        at
        for at in range(len(rows) - 2)
        if own[at] > max(*own[[at - 1, at + 1, at + 2]], _UNDUPLICATED * own[at + 1 : at + 3].sum())
    ]
    before, *sections = np.split(own, starts)
    are_covered = all(section[0] >= _UNDUPLICATED * section[1:].sum() for section in sections)
    return [rows[at] for at in starts] if starts[1:] and are_covered and not before.size else []


def _vehicle_rows(
    draft: SurveyDraft, title: SurveyField, audience: SurveyField, sizes: Floats, measures: list[Floats]
) -> tuple[list[int], float | None]:
    """Find the rows that are vehicles, and the audience of the row for the whole population."""
    stated = np.sum([~np.isnan(values) for values in measures], axis=0) if measures else np.zeros(len(sizes))
    rows: list[int] = []
    total, skipped = None, []
    bad = _published(audience).bad
    is_named = (title.answers.codes > 0) & (title.answers.codes < len(title.answers.texts))
    labels = {row: title.answers.text(row) for row in np.flatnonzero(is_named).tolist()}
    nets = _nets({row: fold(label) for row, label in labels.items() if sizes[row] > 0}, sizes)
    for row, label in labels.items():
        meaning = draft.row_meanings.get(int(draft.frame.rows[row]))
        if bad[row] and meaning != UNUSED:
            leave = Resolution("Leave the row out", {"rows": {int(draft.frame.rows[row]): UNUSED}})
            draft.ask_at(audience, row, ", which is not a number.", leave)
        is_group = _EVERYBODY.fullmatch(fold(label))
        is_whole = sizes[row] in (1, draft.recipe.universe) and sizes[row] == np.nanmax(sizes)
        # "People" is also a magazine, and only the largest row can be everybody.
        is_unsure = (is_group and sizes[row] < np.nanmax(sizes)) or fold(label) == "people"
        is_bare = not stated[row] and np.median(stated) > 1
        if meaning == "answers" and not np.isnan(sizes[row]):
            rows.append(row)
        elif is_unsure and not (meaning or is_whole):
            draft.ask_about_row(title, row, ", which may be a group of people. Is this row a vehicle?")
            rows.append(row)
        elif TOTAL.fullmatch(fold(label)) or is_group or is_whole:
            is_sum = np.isclose(sizes[row], sizes[rows].sum(), rtol=1e-3)
            total = float(sizes[row]) if sizes[row] == np.nanmax(sizes) and not is_sum else total
        elif meaning == UNUSED or names.is_no_title(label):
            draft.notes.append(f'Not taken for a vehicle: "{label[:40]}".')
        elif np.isnan(sizes[row]) or (is_bare and not rows):  # Above the vehicles, it may be the target's.
            skipped.append(f'"{label[:40]}"')
        else:
            if row in nets:
                draft.ask_about_row(title, row, ", which may sum up other rows. Is this row a vehicle?")
            elif is_bare:
                draft.ask_about_row(title, row, ", and lacks the other figures. Is this row a vehicle?")
            rows.append(row)
    if skipped:
        draft.notes.append(f"Not taken for vehicles, as they lack the table's figures: {listed(skipped)}.")
    if not rows:
        raise InputError(f'No row has both a name and a number under "{audience.name}".')
    return rows, total
