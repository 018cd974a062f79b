"""What was understood of a file, and what is still in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.recipe import Coding, ColumnRole, Recipe, RowLayout
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.language.answers import fold
from mediaplanner.importers.surveys.table.fields import FieldTable, SurveyField
from mediaplanner.importers.surveys.table.header import HeaderRows


@dataclass(frozen=True, eq=False)
class AnswerScale:
    """How a column's answers are read. Arrays go by code; `values` is NaN for no answer and for `unknown`."""

    coding: Coding
    issues: int | None
    values: Floats
    unknown: Bools
    not_asked: Bools

    def describe(self) -> str:
        is_count = self.coding is Coding.ISSUES
        return f"Count out of {self.issues or '?'}" if is_count else CODING_NAMES[self.coding]


CODING_NAMES = {
    Coding.YES_NO: "Yes or no",
    Coding.ISSUES: "Count of issues or days",
    Coding.PROBABILITY: "Probability, 0 to 1",
    Coding.PERCENT: "Probability, 0 to 100",
    Coding.LABELS: "Frequency labels",
    Coding.VOLUME: "Visits, minutes or the like",
}


@dataclass(eq=False)
class DraftColumn:
    """A field with what was made of it.

    `ambiguous` and a demographic's `missing` go by code. `vehicle` is the id of the vehicle that it feeds.
    In a split sample, `donors` has for each row the row whose answer it takes.
    """

    field: SurveyField
    role: ColumnRole
    block: str
    scale: AnswerScale | None = None
    ambiguous: Bools | None = None
    missing: Bools | None = None
    vehicle: str = ""
    donors: Ints | None = None

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def reading(self) -> AnswerScale:
        """The scale of a column that must have one, as a vehicle does."""
        assert self.scale is not None
        return self.scale

    @property
    def coding(self) -> str:
        """How a vehicle's answers are read, in words. Any other column has none."""
        return self.scale.describe() if self.scale and self.role is ColumnRole.VEHICLE else ""

    @property
    def means(self) -> dict[str, float]:
        """What each answer is read as, by its label."""
        values = enumerate(self.reading.values.tolist())
        return {self.field.answers.label(code): value for code, value in values if value >= 0}

    @property
    def codes(self) -> Ints:
        return self.field.answers.codes if self.donors is None else self.field.answers.codes[self.donors]


Block = Sequence[DraftColumn]
_Ruled = Sequence[DraftColumn | SurveyField]


def by_block(columns: Block) -> dict[str, list[DraftColumn]]:
    """Group columns by their block. Those that have none are under ""."""
    blocks: dict[str, list[DraftColumn]] = {}
    for column in columns:
        blocks.setdefault(column.block, []).append(column)
    return blocks


@dataclass(eq=False)
class SurveyDraft:
    """A survey as far as it has been understood. `survey` is None until no ambiguity is left.

    `notes` are assumptions and omissions, and stay with the survey; `changes` compare it with the last wave.
    `without_media_answers` counts those with no answer in any media column. `weights` has 0 for a row outside
    the base. In the long layout, `keys` name the respondent and title columns among the file's own,
    `unpivoted`. `skipped` are the rows, from 1, that are no respondents. `remarks` has their text and
    that above the header, a line for each. `row_meanings` are the planner's, by row from 1.
    `codebook` has the labels that other sheets give to texts such as "Q7_1".
    """

    recipe: Recipe
    header: HeaderRows
    layout: RowLayout
    frame: FieldTable
    columns: list[DraftColumn] = field(default_factory=list)
    ambiguities: list[Ambiguity] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    without_media_answers: int = 0
    weights: Floats | None = None
    unpivoted: tuple[SurveyField, ...] = ()
    skipped: Sequence[int] = ()
    remarks: str = ""
    other_sheets: Sequence[str] = ()
    codebook: Mapping[str, str] = field(default_factory=dict)
    is_general: bool = False
    row_meanings: dict[int, str] = field(default_factory=dict)
    keys: tuple[str, str] = ("", "")
    survey: Survey | None = None

    def having(self, role: ColumnRole) -> list[DraftColumn]:
        return [column for column in self.columns if column.role is role]

    @property
    def vehicles(self) -> list[DraftColumn]:
        return self.having(ColumnRole.VEHICLE)

    @property
    def is_told(self) -> bool:
        """Whether the planner or an earlier wave has said which columns are the vehicles."""
        return self.recipe.vehicles is not None or bool(self.recipe.known)

    def is_declared(self, column: DraftColumn) -> bool:
        """Whether a column comes from a set that the file itself declares, as an SPSS file does."""
        return column.field.is_derived and not self.header.rows

    def earlier_role(self, name: str) -> ColumnRole | None:
        """Return the role that a column had in the wave that the recipe was made for."""
        return self._earlier_roles.get(fold(name))

    @cached_property
    def _earlier_roles(self) -> dict[str, ColumnRole]:
        return {fold(known.name): known.role for known in self.recipe.known}

    def ask_about_table(self, message: str, *choices: Resolution, hint: str = "") -> None:
        """Ask a question that concerns no one cell."""
        self.ambiguities.append(Ambiguity(message, choices, hint=hint))

    def ask_about_row(self, field: SurveyField, row: int, problem: str) -> None:
        """Ask whether a row is to be read."""
        number, meanings = int(self.frame.rows[row]), {"No": UNUSED, "Yes": "answers"}
        choices = (Resolution(text, {"rows": {number: meaning}}) for text, meaning in meanings.items())
        self.ask_at(field, row, problem, *choices)

    def groups(self) -> dict[str, str]:
        """Return each vehicle's group, once there is a survey."""
        return {vehicle.id: vehicle.group for vehicle in self.survey.media} if self.survey else {}

    def choice(self, label: str, columns: _Ruled, **rule: Any) -> Resolution:
        """Make an answer that gives columns a rule: by their prefix if it means just them, else by name."""
        names, first = tuple(column.name for column in columns), columns[0]
        pattern = f"{first.block if isinstance(first, DraftColumn) else ''}: *"
        is_exact = len(names) > 1 and FieldFinder(self.frame.fields).all([pattern]) == set(names)
        key = pattern if is_exact else names if names[1:] else names[0]
        return Resolution(label, {"columns": {key: rule}})

    def choices(self, columns: _Ruled, key: str, values: Mapping[str, Any], **rule: Any) -> list[Resolution]:
        """Make answers that differ in one key of their rule. `values` has its value under each label."""
        return [self.choice(label, columns, **{key: value}, **rule) for label, value in values.items()]

    def ask(
        self, column: DraftColumn, codes: Bools, problem: str, *choices: Resolution, hint: str = ""
    ) -> None:
        """Mark a column's doubtful answers, and ask about the first cell that holds one."""
        column.ambiguous = codes
        self.ask_at(column.field, column.field.first_row(codes), problem, *choices, hint=hint)

    def ask_at(
        self, field: SurveyField, row: int, problem: str, *choices: Resolution, hint: str = ""
    ) -> None:
        """Ask about one cell. The question starts with its column, its row and what it holds."""
        cells = ((int(self.frame.rows[row]) - 1, field.position),)
        message = self.frame.cell(field, row) + problem
        self.ambiguities.append(Ambiguity(message, choices, field.name, cells, hint))
