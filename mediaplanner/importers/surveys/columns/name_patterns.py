"""The columns that a planner's names and * patterns mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from mediaplanner.domain.errors import unknown_name_error
from mediaplanner.domain.recipe import Recipe
from mediaplanner.importers.surveys.language.answers import fold
from mediaplanner.importers.surveys.table.fields import FieldTable, SurveyField


class FieldFinder:
    """Finds columns by name or * pattern. An own name wins over other spellings, those over a pattern."""

    def __init__(self, fields: Sequence[SurveyField]) -> None:
        self._fields = fields
        self._by_name = {fold(field.name): field for field in fields}
        self._by_spelling: dict[str, list[SurveyField]] = defaultdict(list)
        for field in fields:
            for spelling in field.spellings:
                self._by_spelling[spelling].append(field)

    def find(self, wanted: str) -> list[SurveyField]:
        key = fold(wanted)
        if named := self._by_name.get(key):
            # Of "a" and "A", the second is now "A (2)".
            twins = (field for field in self._by_spelling[key] if field.option == wanted != named.name)
            return [next(twins, named)]
        if key in self._by_spelling or "*" not in key:
            return self._by_spelling.get(key, [])
        pattern = re.compile(".*".join(map(re.escape, re.split(r"\*+", key))))
        matching = (field for field in self._fields if any(map(pattern.fullmatch, field.spellings)))
        return [field for field in matching if not field.is_id]

    def one(self, wanted: str) -> SurveyField:
        """Return the first column that a name means, or refuse the name."""
        if found := self.find(wanted):
            return found[0]
        raise unknown_name_error("column", wanted, (field.name for field in self._fields))

    def all(self, wanted: Sequence[str]) -> set[str]:
        return {field.name for name in wanted for field in self.find(name)}

    def named(self, wanted: Sequence[str] | None) -> set[str]:
        """Return the columns that are asked for by name, and not only by a pattern."""
        return self.all([name for name in wanted or () if "*" not in name])


def with_rules(frame: FieldTable, recipe: Recipe) -> FieldTable:
    """Attach to each field the planner's choices for it."""
    if not recipe.rules:
        return frame
    finder, rules = FieldFinder(frame.fields), {field.name: field.rule for field in frame.fields}
    for rule in recipe.rules:
        for name in finder.all(rule.columns):
            rules[name] = rules[name].overridden_by(replace(rule, columns=()))
    fields = (f if rules[f.name] == f.rule else replace(f, rule=rules[f.name]) for f in frame.fields)
    return FieldTable(tuple(fields), frame.rows)


def check_names(recipe: Recipe, fields: Sequence[SurveyField]) -> None:
    """Refuse a name in the recipe that matches no column, either now or in the earlier wave."""
    finder = FieldFinder(fields)
    earlier = FieldFinder([SurveyField(known.name, fields[0].cells, known.name) for known in recipe.known])
    ruled = [name for rule in recipe.rules for name in rule.columns]
    for name in (*filter(None, [recipe.weight]), *(recipe.vehicles or ()), *(recipe.outcomes or ()), *ruled):
        if not earlier.find(name):
            finder.one(name)
