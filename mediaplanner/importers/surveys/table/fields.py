"""A named column of answers, and what its distinct values look like."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.recipe import ColumnRole, ColumnRule
from mediaplanner.importers.sheets import CodedColumn, ParsedNumbers, parse_numbers
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, Meaning, fold, is_own_word, meaning_of

MISSING_CODES = (97, 98, 99, 997, 998, 999, 9998, 9999)
NOT_ASKED_CODE = -1
MOST_LABELS = 300
_HIGHEST_COUNT = 31
_MOST_STRAYS = 3
_DURATION = re.compile(r"\d+:\d\d:\d\d")


class ColumnShape(Enum):
    EMPTY = auto()
    YES_NO = auto()
    ONE_TWO = auto()
    COUNT = auto()
    FRACTION = auto()
    SCALE = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Meanings:
    """What a column's answers say, by code. `tops` are bands' upper ends; `out_of` is the 4 in "2 of 4"."""

    kinds: Ints
    values: Floats
    tops: Floats
    out_of: int | None

    def are(self, *senses: AnswerKind) -> Bools:
        return _by_kind(senses)[self.kinds]


@cache
def _by_kind(kinds: tuple[AnswerKind, ...]) -> Bools:
    return np.isin(np.arange(len(AnswerKind)), kinds)


@dataclass(frozen=True, eq=False)
class SurveyField:
    """A named column of answers.

    `name` is unique in its frame; `option` is the same before it was told apart from its namesakes.

    `role` and `group` are set where the file's structure shows them, and `rule` holds the planner's choices.
    `position` is its column in the sheet or, if it `is_derived`, the column that it was made from.
    """

    name: str
    cells: CodedColumn
    option: str
    question: str = ""
    aliases: tuple[str, ...] = ()
    role: ColumnRole | None = None
    group: str = ""
    ticked: float | None = None
    named: bool = True
    position: int = 0
    is_derived: bool = False
    rule: ColumnRule = ColumnRule()  # noqa: RUF009 (frozen)

    @cached_property
    def words(self) -> str:
        return names.plain(self.option)

    @cached_property
    def wording(self) -> str:
        """The plain words of the question and the option together."""
        return names.plain(f"{self.question} {self.option}")

    def is_called(self, *patterns: re.Pattern[str]) -> bool:
        """Whether the plain words of the option are, as a whole, one of some kinds of name."""
        return any(pattern.fullmatch(self.words) for pattern in patterns)

    @cached_property
    def is_id(self) -> bool:
        """Whether a column is named as an id, and is no flag or option, as "Customer" or "Record" may be."""
        if not self.is_called(names.ID):
            return False
        is_flag = self.shape is ColumnShape.YES_NO or (bool(self.question) and len(self.said) <= 2)
        return self.words.endswith("id") or not is_flag

    @property
    def is_asked(self) -> bool:
        """Whether a column is an option of a question, and not merely under a heading."""
        return "?" in self.question or (self.is_derived and bool(self.question))

    @property
    def is_explained(self) -> bool:
        """Whether the planner has said how the answers are read."""
        return bool(self.rule.answers or self.rule.coding or self.rule.issues)

    @cached_property
    def spellings(self) -> frozenset[str]:
        """Whatever a planner might call this column, folded."""
        titles = (title for kind in names.MARKER_KINDS for title in names.without_marker(self.option, kind))
        return frozenset(map(fold, {self.name, self.option, self.question, *self.aliases, *titles} - {""}))

    @cached_property
    def given(self) -> dict[str, float | None]:
        """What the planner says that answers mean, by folded label."""
        return {fold(answer.label): answer.value for answer in self.rule.answers}

    @cached_property
    def parsed(self) -> ParsedNumbers:
        cells = self.cells
        if self.rule.relabel:
            new = {fold(old): text for old, text in self.rule.relabel}
            cells = cells.relabelled({old: new[fold(old)] for old in cells.labels if fold(old) in new})
        if "00:00:00" in cells.texts and all(map(_DURATION.fullmatch, cells.texts[1:])):
            cells = cells.relabelled({text: f"{_minutes(text):.4f}" for text in cells.texts[1:]})
        return parse_numbers(cells, decimal=self.rule.decimal)

    @cached_property
    def answers(self) -> CodedColumn:
        """The cells with typed numbers as numbers, and one spelling (the commonest) for each label."""
        if len(self.cells.texts) == 1 and not self.rule.relabel:
            return self.cells
        cells, numbers = self.parsed.cells, self.parsed.by_code
        wordy = np.flatnonzero(np.isnan(numbers))
        by_count = wordy[np.argsort(-cells.counts[wordy], kind="stable")]
        commonest: dict[str, str] = {}
        spelt = (" ".join(cells.texts[code].split()) for code in by_count.tolist())
        texts = [commonest.setdefault(fold(text).removesuffix("."), text) for text in spelt]
        recode = np.arange(cells.distinct, dtype=np.int32) + len(texts)
        recode[by_count] = np.arange(len(texts))
        merged = CodedColumn.encode(recode, texts, numbers)
        return replace(merged, codes=merged.codes.take(cells.codes), captions=cells.captions)

    @cached_property
    def numbers(self) -> Floats:
        """The number that each code of `answers` is, or NaN."""
        return np.concatenate([np.full(len(self.answers.texts), np.nan), self.answers.numbers])

    @cached_property
    def is_missing_code(self) -> Bools:
        """The numbers such as 99 or 9999 that are far above all the others, and so are no amounts."""
        high = np.isin(self.numbers, MISSING_CODES)
        return high & (self.numbers > 3 * np.nanmax(self.numbers[~high], initial=1))

    @cached_property
    def captioned(self) -> Bools:
        captions = list(self.answers.captions)
        return np.isin(self.numbers, captions) if captions else np.zeros(len(self.numbers), dtype=bool)

    @cached_property
    def meanings(self) -> Meanings:
        answers, values = self.answers, self.numbers
        senses = np.where(np.isnan(values), AnswerKind.UNKNOWN, AnswerKind.NUMBER).astype(np.int8)
        is_code = np.equal.outer(MISSING_CODES, values).any(axis=0) & (values > (self.rule.issues or 0))
        senses[is_code | ((values < 0) & (values == np.round(values)))] = AnswerKind.NO_ANSWER
        senses[values == NOT_ASKED_CODE] = AnswerKind.NOT_ASKED
        is_own_tick = answers.distinct == 2 and values[1] > 1 and answers.label(1) == self.option
        ticked = values[1] if is_own_tick else self.ticked
        if len(answers.texts) == 1 and not answers.captions and ticked is None:
            senses[0] = AnswerKind.BLANK
            return Meanings(senses, values, values, None)
        values = values.copy()
        if ticked is not None:
            counted = senses == AnswerKind.NUMBER
            senses[counted], values[counted] = AnswerKind.YES_NO, values[counted] == ticked
        tops, stated = values.copy(), set()
        captioned = np.flatnonzero(self.captioned & (senses != AnswerKind.YES_NO))
        for code in [*range(min(len(answers.texts), MOST_LABELS)), *captioned.tolist()]:
            meaning = self._meaning(answers.label(code))
            if meaning.kind is not AnswerKind.UNKNOWN or code < len(answers.texts):
                senses[code], values[code], tops[code] = meaning.kind, meaning.value, meaning.top
                stated.add(meaning.out_of)
        if any(stated):  # Beside "1 of 4", the code of a label that is not understood is no count.
            own = [code for code in captioned.tolist() if is_own_word(answers.label(code))]
            own = [code for code in own if senses[code] == AnswerKind.NUMBER and values[code] != 0]
            senses[own], values[own] = AnswerKind.UNKNOWN, np.nan
        if not answers.counts[0] and np.count_nonzero(senses >= AnswerKind.YES_NO) > 1 and 0 not in values:
            crosses = [code for code, text in enumerate(answers.texts[:MOST_LABELS]) if fold(text) == "x"]
            senses[crosses], values[crosses] = AnswerKind.UNKNOWN, np.nan  # Beside O or a tick, it may be no.
        self._fill_between_ends(senses, values)
        if self.sole_label and senses[1] == AnswerKind.UNKNOWN:
            senses[1], values[1] = AnswerKind.YES_NO, 1.0
        return Meanings(senses, values, tops, max(filter(None, stated), default=None))

    def holds(self, *kinds: AnswerKind) -> bool:
        return bool(np.count_nonzero(self.meanings.are(*kinds)) > 0)

    @cached_property
    def said(self) -> Ints:
        """The codes that are answers: neither blank, nor "don't know", nor "not asked"."""
        return np.flatnonzero(self.meanings.kinds >= AnswerKind.YES_NO)

    def _fill_between_ends(self, senses: Ints, values: Floats) -> None:
        """On a scale such as 1 Never to 5 Always, space the points that have no label evenly."""
        ends, bare = [], (senses == AnswerKind.NUMBER) & ~self.captioned
        for code in np.flatnonzero(senses == AnswerKind.FREQUENCY).tolist() if bare.any() else ():
            written = re.match(r"\d+", self.answers.label(code))
            ends.append((float(written[0]) if written else self.numbers[code], values[code]))
        for number, caption in self.answers.captions.items():
            if (meaning := meaning_of(caption)).kind is AnswerKind.FREQUENCY:
                ends.append((number, meaning.value))
        points = dict(sorted(end for end in ends if not np.isnan(end[0])))
        if len(points) > 1:
            between = bare & (self.numbers > min(points)) & (self.numbers < max(points))
            senses[between] = AnswerKind.FREQUENCY
            values[between] = np.interp(self.numbers[between], list(points), list(points.values()))

    @cached_property
    def in_own_words(self) -> Bools:
        """The answers that are the questionnaire's own words, even if they are stored as codes."""
        own = self.meanings.are(AnswerKind.UNKNOWN)
        for code in np.flatnonzero(self.captioned & self.meanings.are(AnswerKind.NUMBER)).tolist():
            own[code] = is_own_word(self.answers.label(code))
        return own

    @cached_property
    def is_categorical(self) -> bool:
        """Whether most answers are the questionnaire's own words."""
        counts = self.answers.counts
        return bool(counts[self.in_own_words].sum() > 0.6 * counts[self.said].sum())

    def _meaning(self, label: str) -> Meaning:
        own = label and (fold(label) in self.spellings or label == self._own_title)
        return Meaning(AnswerKind.YES_NO, 1.0) if own else meaning_of(label)

    @cached_property
    def _own_title(self) -> str:
        """The one answer that is no stock answer, if the name ends with it, as "Read: Vogue" does."""
        own = list(filter(is_own_word, self.first_labels))
        return own[0] if len(own) == 1 and fold(self.option).endswith(f" {fold(own[0])}") else ""

    @cached_property
    def sole_label(self) -> str:
        """The one label of a column that is otherwise blank, as survey tools write a ticked option."""
        answers = self.answers
        return answers.texts[1] if answers.distinct == len(answers.texts) == 2 and answers.counts[0] else ""

    @property
    def is_bare_label(self) -> bool:
        """Whether the only label is no word for yes, and no question shows it to be an option."""
        label = self.sole_label
        return bool(label) and not self.question and is_own_word(label)

    @cached_property
    def shape(self) -> ColumnShape:
        """The kind of answers in most cells, so that a stray one is asked about and changes nothing."""
        meanings, counts = self.meanings, self.answers.counts
        total = counts[self.said].sum()
        if not total:
            return ColumnShape.EMPTY
        if self.question and sorted(meanings.kinds[self.said]) == [AnswerKind.YES_NO, AnswerKind.UNKNOWN]:
            return ColumnShape.YES_NO  # An option's "Yes", and a word for no that is yet to be asked about.
        if counts[meanings.are(AnswerKind.UNKNOWN)].sum() > 0.6 * total:
            return ColumnShape.OTHER
        numeric = meanings.are(AnswerKind.NUMBER)
        # Counts that are labelled only at 0, as "Did not watch", are no yes or no.
        if counts[meanings.are(AnswerKind.YES_NO)].sum() > 0.5 * total and numeric.sum() <= _MOST_STRAYS:
            return ColumnShape.YES_NO
        if self.holds(AnswerKind.BAND, AnswerKind.FREQUENCY):
            high = meanings.are(AnswerKind.BAND, AnswerKind.NUMBER) & (meanings.tops > _HIGHEST_COUNT)
            return ColumnShape.OTHER if counts[high].sum() > 0.1 * total else ColumnShape.SCALE
        values, counts = meanings.values[numeric], counts[numeric]
        whole = values == np.round(values)
        ones, strays = counts[values == 1].sum(), counts[(values != 0) & (values != 1)].sum()
        has_no = 0 in values or self.answers.counts[0]
        if ones >= 10 and strays <= max(1, 0.03 * ones) and has_no and not meanings.out_of:
            return ColumnShape.YES_NO
        if np.any((values > 0) & (values < 1)) and counts[values > 1].sum() <= max(0.02 * total, 1):
            return ColumnShape.FRACTION
        uncounted = counts[~whole | (values > _HIGHEST_COUNT)].sum()
        if uncounted > max(0.02 * total, total > 20) or not len(values):
            return ColumnShape.OTHER
        usual = set(on_scale(values[whole], counts[whole]).tolist())
        if meanings.out_of or not usual <= {0, 1, 2} or usual >= {0, 2}:
            return ColumnShape.COUNT
        return ColumnShape.ONE_TWO if 2 in usual else ColumnShape.YES_NO

    @property
    def is_two_way(self) -> bool:
        return self.shape in (ColumnShape.YES_NO, ColumnShape.ONE_TWO)

    @property
    def counts_from_1(self) -> bool:
        """Whether the answers start at 1, as ratings and categories do. Counts of issues start at 0."""
        return self.shape is ColumnShape.COUNT and 0 not in self.meanings.values

    @property
    def first_labels(self) -> list[str]:
        """The labels of the first twenty codes: all of them, in a column of set answers."""
        return [self.answers.label(code) for code in range(min(self.answers.distinct, 20))]

    def first_row(self, wanted: Bools) -> int:
        """The first row whose answer is among the codes marked in `wanted`."""
        return int(wanted[self.answers.codes].argmax())


def _minutes(duration: str) -> float:
    hours, minutes, seconds = map(int, duration.split(":"))
    return 60 * hours + minutes + seconds / 60


def on_scale(values: Floats, counts: Ints) -> Floats:
    """Return the distinct values without the few beyond a gap, such as a 9 or a 44 after 0 to 4."""
    distinct = np.unique(values)
    for last in np.flatnonzero(np.diff(distinct) > 3):
        beyond = values > distinct[last]
        if counts[beyond].sum() <= max(0.1 * counts.sum(), 1) or set(values[beyond].tolist()) <= {8, 9}:
            return distinct[: last + 1]
    return distinct


@dataclass(frozen=True, eq=False)
class FieldTable:
    """Fields of equal length. `rows` are the file's own row numbers, from 1, for messages."""

    fields: tuple[SurveyField, ...]
    rows: Ints

    def take(self, kept: Bools) -> "FieldTable":
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        return FieldTable(tuple(replace(f, cells=f.cells.take(rows)) for f in self.fields), self.rows[rows])

    def cell(self, field: SurveyField, row: int) -> str:
        """Describe a cell for a message: its column, its row and what it holds."""
        text = field.cells.text(row)
        held = f'holds "{text[:80]}"' if text else "is blank"
        return f'Column "{field.name}", row {self.rows[row]}, {held}'
