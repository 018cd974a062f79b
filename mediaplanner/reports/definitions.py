"""The glossary of the client's workbook."""

from collections.abc import Iterable

from mediaplanner.reports.table import Column, Table


def definitions_table(tables: Iterable[Table]) -> Table:
    """What the tooltips of headings say. Each definition stands once, under its first table."""
    rows: list[tuple[str, str]] = []
    headings, seen = set(), set()
    for table in tables:
        terms = dict.fromkeys((column.heading, column.definition) for column in table.columns)
        if fresh := [term for term in terms if term[1] and term not in seen]:
            seen.update(fresh)
            headings.add(len(rows))
            rows += [(table.title, ""), *fresh]
    columns = (Column("Measure", [row[0] for row in rows]), Column("Definition", [row[1] for row in rows]))
    return Table("Definitions", columns, "What the columns mean.", strong=frozenset(headings))
