"""What the screen says in tooltips and marks, put into words for a table that leaves the window."""

from dataclasses import replace

from mediaplanner.domain.survey import Survey
from mediaplanner.reports.table import BASE_NOTE, Column, Table, base_mark, is_blank


def _has_marks(column: Column) -> bool:
    return column.bases is not None and any(
        base_mark(base) and not is_blank(value)
        for base, value in zip(column.bases, column.values, strict=True)
    )


def footnotes(table: Table) -> tuple[str, ...]:
    """The table's notes, and the key to low-base marks where it shows any."""
    is_marked = "*" in table.context or any(_has_marks(column) for column in table.columns)
    return (*[BASE_NOTE] * is_marked, *(note for note in table.notes if note and note != BASE_NOTE))


def with_source(table: Table, survey: Survey, *, in_full: bool = True) -> Table:
    """Name the survey under the table and, `in_full`, give the survey's own notes."""
    notes = (*table.notes, f"Source: {survey.name}.", *(survey.notes if in_full else ()))
    return replace(table, notes=tuple(dict.fromkeys(notes)))


def row_remarks(table: Table, *, with_marks: bool = False) -> Column | None:
    """A column of each row's remarks, or None if no row has any.

    `with_marks` adds the low-base marks, for formats in which a marked number would no longer be a number.
    """
    marked = [column for column in table.columns if with_marks and _has_marks(column)]
    remarked = [column.remarks for column in table.columns if column.remarks is not None]
    texts = []
    for row in range(len(table)):
        remarks = [*dict.fromkeys(remarks[row] for remarks in remarked), *_low_bases(marked, row)]
        texts.append(" ".join(remark for remark in remarks if remark))
    return Column("Remarks", texts) if any(texts) else None


def _low_bases(columns: list[Column], row: int) -> list[str]:
    by_mark: dict[str, list[str]] = {}
    for column in columns:
        if (mark := column.mark_at(row)) and not is_blank(column.values[row]):
            by_mark.setdefault(mark, []).append(column.title)
    return [f"Low base{mark}: {', '.join(titles)}." for mark, titles in by_mark.items()]
