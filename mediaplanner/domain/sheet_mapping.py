"""What a planner has said that a sheet's rows, columns and cells mean."""

from dataclasses import dataclass

from mediaplanner.domain.errors import InputError

UNUSED = "ignore"


@dataclass(frozen=True)
class RowRule:
    """The meaning of one row, counted from 1.

    A rule that is kept for the next file has the row's `text`, and then holds only for a row with that text.
    """

    row: int
    meaning: str
    text: str = ""


@dataclass(frozen=True)
class TableMapping:
    """The planner's answers for a rate card or a plan. Whatever is left out is proposed from the file.

    `columns` pairs headings with meanings, `cells` addresses such as "C2" with the text to read there, and
    `matches` names in the file with vehicles' names, or "" for none. `title` is the vehicle of a sheet that
    has no column of names. `headings` are those of the file that was imported, to recognise the next by.

    For a plan, `figures` is what the numbers under its dates count, and `day_first` settles 05/04.
    `texts` pairs titles, notes and headings with their meanings. The date `start` gives the year, or week 1.
    """

    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    header_rows: int | None = None
    columns: tuple[tuple[str, str], ...] = ()
    rows: tuple[RowRule, ...] = ()
    cells: tuple[tuple[str, str], ...] = ()
    matches: tuple[tuple[str, str], ...] = ()
    title: str | None = None
    headings: tuple[str, ...] = ()
    figures: str | None = None
    day_first: bool | None = None
    texts: tuple[tuple[str, str], ...] = ()
    start: str | None = None

    def __post_init__(self) -> None:
        if any(value is not None and value < 1 for value in (self.header_row, self.header_rows)):
            raise InputError("The header row must be a number above 0.")


@dataclass(frozen=True)
class SheetMapping(TableMapping):
    """The answers for a whole file. Each of `parts` is for the sheet or table that its `sheet` names."""

    parts: tuple[TableMapping, ...] = ()
