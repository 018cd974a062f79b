"""Cells that list several titles, such as `Vogue, Elle` or `1,2,3`, as one column for each title."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from mediaplanner.domain.arrays import Bools
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.sheets import CodedColumn
from mediaplanner.importers.sheets.grid import look_up
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.draft import SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import (
    AnswerKind,
    fold,
    is_answer,
    is_own_word,
    meaning_of,
)
from mediaplanner.importers.surveys.language.dates import is_date
from mediaplanner.importers.surveys.table.fields import MISSING_CODES, MOST_LABELS, FieldTable, SurveyField
from mediaplanner.importers.surveys.table.headings import with_unique_names

MOST_TITLES = 2000
_SAMPLED = 2000
_OFTEN = 8
_ORDINAL = re.compile(
    r"(?i)\d+(st|nd|rd|th)?|\b(first|second|third|fourth|fifth|other|further|mention(s|ed)?)\b"
)
_CODES = re.compile(r"\d+(?:\s*[,;| ]\s*\d+)*[,;]?")
_THOUSANDS = re.compile(r"\d{1,3}([, ]\d{3})+(,\d+)?")
# Between two words, and not of the kind that makes one name of them, as in "North-East" or "St. John's".
_SIGN = re.compile(r"(?<=[^\W\d]) ?[^\w\s,;|.:'’‐-―−-]+ ?(?=[^\W\d])")
_HARD_BREAK = re.compile(r"[;|\n]")
_COMMA_PART = re.compile(r'\s*"[^"]*"|(?:\([^()]*\)|(?<=\d),(?=\d{3}\b)|[^,])+')


def split_titles(draft: SurveyDraft, *, single_choices: bool = False) -> FieldTable:
    """Add a yes/no field for each title after the fields that list titles, or that hold successive mentions.

    With `single_choices`, a question such as "Which paper do you read most?" counts as a list too.
    """
    named = FieldFinder(draft.frame.fields).named(draft.recipe.vehicles)
    roles = {
        f: f.rule.role or (ColumnRole.VEHICLE if f.name in named else draft.earlier_role(f.name))
        for f in draft.frame.fields
    }
    asked = Counter(field.question for field in roles)
    parents = {field.name.rpartition("/")[0] for field in roles}  # Such a list has its own columns of ticks.
    fields = []
    for _, neighbours in groupby(
        roles, lambda field: _ORDINAL.sub("", f"{field.question} {field.words} ").replace("s ", " ").split()
    ):
        run = list(neighbours)
        is_open = all(roles[field] in (None, ColumnRole.VEHICLE, ColumnRole.TITLES) for field in run)
        are_mentions = len(run) > 1 and is_open and _are_mentions(run, [roles[field] for field in run])
        for group in [run] if are_mentions else [[field] for field in run]:
            field, role = group[0], roles[group[0]]
            is_vehicle = role is ColumnRole.VEHICLE
            is_free = role in (None, ColumnRole.VEHICLE, ColumnRole.OUTCOME) and field.name not in parents
            is_choice = (is_vehicle or single_choices) and names_one_title(field)
            is_list = is_free and (is_choice or _lists_titles(field, is_vehicle))
            if are_mentions or is_list or role is ColumnRole.TITLES:
                is_grid = not are_mentions and bool(field.question) and asked[field.question] > 1
                fields += [replace(member, role=ColumnRole.TITLES) for member in group]
                fields += _title_fields(draft, group, is_grid)
            else:
                fields.append(replace(field, role=ColumnRole.IGNORE) if field.name in parents else field)
    return FieldTable(with_unique_names(fields), draft.frame.rows)


def names_one_title(field: SurveyField) -> bool:
    """Whether a question asks which one title is read, and is answered in words."""
    is_asked = names.MEDIUM.search(field.words) and names.EXPOSURE.search(field.words)
    is_which = bool(is_asked) and not re.search(r"\b(when|how|where|why)\b", field.words)
    return is_which and field.is_categorical and field.answers.distinct <= MOST_LABELS


def _are_mentions(run: list[SurveyField], roles: list[ColumnRole | None]) -> bool:
    """Whether numbered columns hold first, second and later titles: they fill in order, and never repeat."""
    if ColumnRole.TITLES in roles:
        return True
    first = run[0]
    if not (roles[0] or names.MEDIA.search(first.wording)):
        return False
    are_codes = len(first.answers.texts) == 1 and not (first.captioned.any() or 0 in first.numbers)
    if not (first.is_categorical or (are_codes and first.answers.distinct > 3)):
        return False
    rows = range(min(len(first.cells), _SAMPLED))
    one, two = (
        [
            t if (_could_be_title(t) or t.isdigit()) and not names.is_no_title(t) else ""
            for t in map(f.answers.text, rows)
        ]
        for f in run[:2]
    )
    seconds = [(a, b) for a, b in zip(one, two, strict=True) if b]
    is_thinning = first.is_categorical or len(seconds) < sum(map(bool, one))
    return bool(seconds) and is_thinning and sum(not a or a == b for a, b in seconds) <= 0.05 * len(seconds)


def _lists_titles(field: SurveyField, is_vehicle: bool) -> bool:
    texts = field.cells.texts[1:_SAMPLED]
    texts = texts and _with_breaks(texts)
    if not any(re.search(r"[,;|\n]", text) for text in texts) or field.is_called(names.WEIGHT):
        return False
    about_media = is_vehicle or bool(names.MEDIA.search(field.wording))
    if _in_codes(field.cells):
        is_list = any(re.search(r"[;|]|, |,\d+,", text) and not _THOUSANDS.fullmatch(text) for text in texts)
        is_number = any(re.match(r"0,|\d+,0", text) or _THOUSANDS.fullmatch(text) for text in texts)
        return is_list or (about_media and not is_number and not names.AMOUNT.search(field.words))
    lists = [[fold(part) for part in parts] for parts in _parts(texts)]
    seen = Counter(part for parts in lists for part in set(parts))
    if (len(lists) > 1 and all(len(parts) == len(seen) for parts in lists)) or "display order" in field.words:
        return False  # The order in which the titles were shown.
    alone = {parts[0] for parts in lists if len(parts) == 1}
    recurring = {part for parts in lists if len(parts) > 1 for part in parts if seen[part] > 1}
    is_terse = len(field.words.split()) <= 3 and not field.is_called(names.DEMOGRAPHIC)
    if is_vehicle or (about_media and is_terse):
        recurring = {parts[0] for parts in lists if len(parts) > 1}
    if about_media:
        return (is_vehicle or len(seen) <= MOST_TITLES) and any(map(_could_be_title, recurring))
    return len(recurring) >= max(len(seen) / 2, 2) and len(recurring & alone) > 1 and len(seen) <= MOST_TITLES


def _could_be_title(part: str) -> bool:
    """Whether part of a list may be a title: no stock answer, unless one like "Seven Days"."""
    is_count = meaning_of(part).kind is AnswerKind.NUMBER
    return is_own_word(part) or (is_count and part[0].isalpha() and part.endswith("days"))


def _in_codes(cells: CodedColumn) -> bool:
    said = (t for t in cells.texts[1:_SAMPLED] if not is_date(t) and is_answer(t))
    return all(_CODES.fullmatch(text) or text.lstrip("-").isdigit() or fold(text) == "none" for text in said)


def _with_breaks(texts: tuple[str, ...]) -> tuple[str, ...]:
    """Rewrite lists of option codes as Kobo and ODK save them: "lustre her_week" is "Lustre;Her Week".

    So too lists such as "Lustre / Her Week", where any sign joins in several cells what others hold alone.
    """
    alone = set(texts)
    signs = Counter(sign for text in texts[:_SAMPLED] for sign in _SIGN.findall(text))
    for gap in (" / ", "/", " + ", " and ", " & ", *dict(signs.most_common(3))):
        if sum(gap in text and alone.issuperset(text.split(gap)) for text in texts) > 1:
            return tuple(text.replace(gap, ";") for text in texts)
    if not re.fullmatch(r"[0-9_ ]*[a-z][a-z0-9_ ]*", "".join(texts)):
        return texts
    seen = Counter(word for text in texts for word in text.split())
    if not joins_titles(texts, " ") or sum(count > 1 for count in seen.values()) < len(seen) / 2:
        return texts
    return tuple(text.replace(" ", ";").replace("_", " ").title() for text in texts)


def _unbracketed(text: str) -> str:
    """Rewrite a list in braces, or a JSON or Python list, with semicolons between its titles."""
    if text.startswith("{") and text.endswith("}"):
        return text[1:-1].replace(",", ";").replace("_", " ") + ";"
    if not re.fullmatch(r"\[(['\"].*['\"])?\]", text):
        return text
    return "".join(f"{title};" for _, title in re.findall(r"(['\"])(.*?)\1(?=, ?['\"]|\]$)", text))


def joins_titles(texts: tuple[str, ...], separator: str) -> bool:
    """Whether cells such as "Vogue, Elle" list what other cells hold alone."""
    alone = set(texts) - {""}
    lists = ([part.strip() for part in re.split(separator, text)] for text in texts)
    return any(len(parts) > 1 and alone.issuperset(parts) for parts in lists)


def _parts(texts: tuple[str, ...]) -> list[list[str]]:
    """Split cells into titles. Commas separate only where nothing firmer does, and never in brackets."""
    texts = tuple(map(_unbracketed, texts))
    breaks, commas = sum(bool(_HARD_BREAK.search(text)) for text in texts), sum("," in text for text in texts)
    is_firm = breaks >= max(0.3 * commas, 1) and not joins_titles(texts, ",")
    split = (
        _HARD_BREAK.split(text)
        if is_firm
        else [p for part in _HARD_BREAK.split(text) for p in _COMMA_PART.findall(part)]
        for text in texts
    )
    return [[name for part in parts if (name := " ".join(part.strip(' "').split()))] for parts in split]


def _title_fields(draft: SurveyDraft, group: list[SurveyField], is_grid: bool) -> list[SurveyField]:
    """Make a field of ticks for each title. In a grid the column is the title, and its cells list forms."""
    first, spelt, ticks = group[0], dict[str, str](), dict[str, Bools]()
    question = " ".join(_ORDINAL.sub("", first.name).split()).strip(" -:_") if group[1:] else first.name
    answered = np.zeros(len(first.cells), dtype=bool)
    for field in group:
        cells = field.parsed.cells
        if _in_codes(cells) and not cells.captions:
            lists = [[f"{question}: {n}" for n in codes] for codes in _code_lists(draft, field)]
        else:
            lists = _rejoined(draft, field, _parts(_with_breaks(cells.labels)))
        holders: dict[str, list[int]] = defaultdict(list)
        for code, parts in enumerate(lists):
            is_none = cells.captions and cells.value(code) == 0  # Whatever its label.
            for part in () if is_none else parts:
                if is_answer(part) and meaning_of(part).value != 0 and not names.is_no_title(part):
                    holders[spelt.setdefault(fold(part), part)].append(code)
        if len(spelt) > MOST_TITLES:
            raise InputError(
                f'"{field.name}" lists {len(spelt):,} different titles; the limit is {MOST_TITLES:,}.'
            )
        answered |= np.array(list(map(is_answer, cells.labels)))[cells.codes]
        for title, codes in holders.items():
            holds = np.isin(np.arange(cells.distinct), codes)
            ticks[title] = ticks.get(title, False) | look_up(holds, cells.codes)
    is_chosen = first.rule.role is ColumnRole.TITLES
    role = ColumnRole.VEHICLE if is_chosen and not names.OUTCOME.search(first.words) else None
    rule = replace(first.rule, role=None if is_chosen else first.rule.role, name=None, answers=(), relabel=())
    fields = []
    for title in sorted(ticks, key=lambda title: (len(title) if title[-1].isdigit() else 0, fold(title))):
        cells = CodedColumn(answered.astype(np.uint8) + ticks[title], ("",), np.array([0.0, 1.0]))
        name, over = (f"{first.option} ({title})", first.question) if is_grid else (title, question)
        aliases = tuple(field.name for field in group if is_grid or group[1:])
        field = SurveyField(name, cells, name, over, aliases, role, rule=rule, position=first.position)
        fields.append(replace(field, is_derived=True))
    return fields


def _code_lists(draft: SurveyDraft, field: SurveyField) -> list[list[int]]:
    """Split lists of codes. Asks where a spreadsheet has made a number or a date of one, as of 1,10."""
    cells = field.parsed.cells
    for code, label in enumerate(cells.labels):
        if is_date(label) or (code >= len(cells.texts) and not label.lstrip("-").isdigit()):
            listing = label.replace(".", ",")
            choice = draft.choice(f"It lists {listing}", [field], relabel={label: f"{listing},"})
            problem = (
                ": the spreadsheet has made a number or a date of a list of titles. Save the column as text."
            )
            draft.ask_at(field, cells.first_row(code), problem, *([] if is_date(label) else [choice]))
            break
    lists = [[n for n in map(int, re.findall(r"-?\d+", label)) if n > 0] for label in cells.labels]
    highest = max((n for numbers in lists for n in numbers if n not in MISSING_CODES), default=0)
    return [[n for n in numbers if n <= highest] for numbers in lists]


def _rejoined(draft: SurveyDraft, field: SurveyField, lists: list[list[str]]) -> list[list[str]]:
    """Rejoin titles that hold a comma, such as "O, The Oprah Magazine", whose halves never appear apart."""
    cells, rows, together = field.parsed.cells, Counter[str](), Counter[tuple[str, str]]()
    for parts, count, label in zip(lists, cells.counts.tolist(), cells.labels, strict=True):
        for part in parts:
            rows[fold(part)] += count
        if not _HARD_BREAK.search(_unbracketed(label)):
            for first, second in pairwise(parts):
                together[fold(first), fold(second)] += count
    given = field.given
    joined = set()
    for (first, second), count in together.items():
        whole = f"{first}, {second}"
        fewer, more = sorted((rows[first], rows[second]))
        is_sure = count >= _OFTEN or len(first) == 1 or (count > 1 and re.search(r"^the | (&|and) ", second))
        if given.get(whole, count == more and is_sure):
            joined.add((first, second))
        elif whole not in given and (
            count == more > 1 or (count == fewer >= _OFTEN and more < len(cells) / 2)
        ):
            _ask_if_one_title(draft, field, cells, whole)
    result = []
    for parts in lists:
        titles = parts[:1]
        for previous, part in pairwise(parts):
            titles += [f"{titles.pop()}, {part}" if (fold(previous), fold(part)) in joined else part]
        result.append(titles)
    if whole_titles := sorted({title for titles in result for title in titles if ", " in title}):
        draft.notes.append(f'In "{field.name}", each of these is one title: {"; ".join(whole_titles[:8])}.')
    return result


def _ask_if_one_title(draft: SurveyDraft, field: SurveyField, cells: CodedColumn, whole: str) -> None:
    code = next(code for code in range(cells.distinct) if whole in fold(cells.label(code).replace(",", ", ")))
    choices = draft.choices([field], "answers", {"One title": {whole: 1}, "Two titles": {whole: 0}})
    draft.ask_at(field, cells.first_row(code), f'. Is "{whole}" one title or two?', *choices)
