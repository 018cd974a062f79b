"""The glossary of the client's workbook."""

import re
from collections.abc import Iterable

from mediaplanner.reports.table import Column, Table


def definitions_table(tables: Iterable[Table]) -> Table:
    """What the tooltips of headings say. Each definition stands once, under its first table."""
    rows: list[tuple[str, str]] = []
    headings, seen = set(), {""}
    for table in tables:
        fresh = []
        for position, column in enumerate(table.columns):
            # What follows the first sentence tells the planner what to type or click.
            definition = re.split(r"(?<=\.) (?=[A-Z])", column.definition)[0]
            if not (definition in seen or definition in table.notes or position in table.shaded):
                seen.add(definition)
                fresh.append((_term(table, column), definition))
        if fresh:
            headings.add(len(rows))
            rows += [(table.title, ""), *fresh]
    columns = (Column("Measure", [row[0] for row in rows]), Column("Definition", [row[1] for row in rows]))
    return Table("Definitions", columns, "What the columns mean.", strong=frozenset(headings))


def _term(table: Table, column: Column) -> str:
    """The heading alone, unless it means something else in another column."""
    meanings = {other.definition for other in table.columns if other.heading == column.heading}
    return column.heading if len(meanings) == 1 else column.title
