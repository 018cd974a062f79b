"""Asking whether columns are vehicles, where the file gives too little evidence that they are.

A column is a vehicle because its block, its wording or the planner says so. One that only its answers
suggest is a guess. Guesses pass unasked only where they are most of the file's vehicles, and all alike.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import groupby

from mediaplanner.domain.phrases import listed, quoted
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.columns.candidates import ask_about_rivals
from mediaplanner.importers.surveys.columns.issues import stated_issues
from mediaplanner.importers.surveys.columns.overlaps import traits_among
from mediaplanner.importers.surveys.columns.proposals import is_other_subject
from mediaplanner.importers.surveys.draft import Block, DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import ColumnShape, SurveyField

_OTHER_SUBJECT = "its question may not be about reading, watching or listening"
_USE = re.compile(r"\b(use[ds]?|follow\w*|sources?|look\w*|view\w*|hear|see|how (often|many))\b")
_CIRCUMSTANCE = re.compile(r"(\w*\d\w* )?(where|why|times|(at )?(what|which) times?)\b|.*\bdevices?\b")
_SENTENCE = re.compile(r"\b(?i:do|did|have|are|would) you [a-z]")
_HELPING_WORDS = re.compile(r"\b(ha(ve|s)|use[ds]?|brands?)\b")  # Of outcomes, but in media questions too.
_ADVERTISING = re.compile(r"\b(ads?|advert\w*)\b")
# Reading that is only possible, planned or past: "can read", "would consider reading", "you used to read".
_UNREAL = re.compile(
    r"\b(can|could|would|will|might)( you)?( (?!you)\w+){0,2} (read|watch|listen)(ing)?\b"
    r"|\byou( (?!recall|remember|spen[dt])\w+){1,2} (to (read|watch|listen)|reading|watching|listening)\b"
)
_CATCH_ALL = re.compile(  # Or an instruction, as a check of attention is.
    r"\b(others?|another|else|none|select|attention)\b"
    r"|^(Other|Another|None|No|Not|Any|Some|I|Please|Select) [a-z\"]"
)
_CATCH_ALL_CODE = re.compile(r"[A-Za-z]+\d+[_.r]9?9[6-9]")

# What the names of a file's titles may all share, and how many times as many must have it as lack it.
_NAME_FEATURES: tuple[tuple[Callable[[DraftColumn], Hashable], int], ...] = (
    (lambda column: column.name.endswith((")", "]")), 2),
    (lambda column: not column.name.endswith("?"), 2),
    (lambda column: not ("_" in names.after_prefix(column.name) and column.name.islower()), 4),
    (lambda column: " " in column.name and column.name.casefold().split()[0].removeprefix("the"), 4),
)

# Some columns, and what speaks against their being vehicles.
Doubt = tuple[Block, str]


def is_guessed(column: DraftColumn) -> bool:
    """Whether nothing but its answers suggests that a column is a vehicle."""
    field = column.field
    if field.role or field.rule.role or stated_issues(field):
        return False
    if not column.block:  # "Colour TV" may be about owning one.
        return not (names.EXPOSURE.search(field.words) or names.marker_of(field.option))
    return not names.is_media(f"{column.block} {column.name}")


def ask_about_guesses(draft: SurveyDraft) -> None:
    """Ask about the first columns that may be no vehicles, or that may be the true ones."""
    if draft.is_told or draft.ambiguities:
        return
    for columns, problem in _doubts(draft):
        if doubted := [column for column in columns if not column.field.rule.role]:
            _ask(draft, doubted, problem)
            return
    if not draft.is_general and draft.recipe.outcomes is None and all(map(is_guessed, draft.vehicles)):
        ask_about_rivals(draft)


def _doubts(draft: SurveyDraft) -> Iterator[Doubt]:
    """Yield the doubts about proposed vehicles, the most telling first."""
    vehicles = draft.vehicles
    evident = [column for column in vehicles if not is_guessed(column)]
    known = {column.vehicle for column in evident}  # A last-issue column may have only its partner's wording.
    guessed = [column for column in vehicles if column.vehicle not in known]
    bare = [column for column in guessed if not (column.block or _has_interest(column.field))]
    evident = [column for column in evident if not column.field.rule.role]
    has_rival_question = len({c.field.question for c in vehicles if c.field.is_asked}) > 1
    for block in by_block(vehicles).values():
        problems = {column: _wording_problem(column, has_rival_question) for column in block}
        if problem := next(filter(None, problems.values()), ""):
            yield [column for column in block if problems[column] == problem], problem
        yield _catch_alls(block), 'it is worded or numbered as "other" is, and not as a title'
    ticks = [column for column in bare if column.field.shape is ColumnShape.YES_NO]
    yield from traits_among(draft, ticks)
    yield _strays(draft, bare), "it stands among the demographics, apart from the titles"
    if unlabelled := [c for c in guessed if not (c.field.question or ": " in c.name)]:
        yield _odd_ends(unlabelled, vehicles), "its name is not written like those of the titles"
    coded = by_block([column for column in vehicles if names.CODE.fullmatch(column.name)])
    for block in coded.values() if len(coded) > 1 or draft.other_sheets else ():
        yield [column for column in block if column.vehicle not in known], "its name is only a code"
    if len(evident) > len(guessed) or any(column.block for column in evident):
        yield bare, "nothing says that it is about media, as something does of the others"
    elif _is_in_unknown_language(draft):
        yield guessed, "only its answers suggest that it is one"


def _wording_problem(column: DraftColumn, has_rival_question: bool) -> str:
    """Say what in its heading speaks against a column's being a vehicle."""
    field, block = column.field, names.plain(column.block)
    if _ADVERTISING.search(block):
        return "its heading may be about advertising, and not about the vehicle"
    if field.is_two_way and _UNREAL.search(field.wording):
        return "its heading may be about what people could or would do, and not about what they do"
    if field.is_two_way and _CIRCUMSTANCE.match(block):
        return "its question may be about where, when or how, and not about what is read or watched"
    is_sentence = len(field.question.split()) > 4 or _SENTENCE.search(field.option)
    if not (is_sentence or (has_rival_question and field.is_asked and is_guessed(column))):
        return ""
    asked = names.plain(field.question or field.option)
    is_about_use = _USE.search(field.wording) or names.EXPOSURE.search(field.wording)
    is_about_more = is_other_subject(asked) or names.OUTCOME.search(_HELPING_WORDS.sub("", asked))
    return "" if is_about_use and not is_about_more else _OTHER_SUBJECT


def _has_interest(field: SurveyField) -> bool:
    """Whether a name has a prefix such as "Fashion:", and not one such as "Household has:"."""
    return ": " in field.name and not names.OUTCOME.search(field.words)


def _catch_alls(block: Block) -> Block:
    """Find the options that are worded as "other" is, or that end a block with numbers such as 98."""
    coded = [column for column in block if any(map(_CATCH_ALL_CODE.fullmatch, column.field.aliases))]
    are_last = list(block[-len(coded) :]) == coded and len(coded) < len(block) < 90
    worded = (c for c in block if _CATCH_ALL.search(names.after_prefix(c.field.option)))
    return list(dict.fromkeys([*worded, *(coded if are_last else ())]))


def _strays(draft: SurveyDraft, bare: Block) -> Block:
    """Find one or two guesses with demographics on both sides, far from the other guesses."""
    runs = [list(run) for _, run in groupby(draft.columns, lambda column: column.role)]
    return [
        column
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False)
        if before[0].role is after[0].role is ColumnRole.DEMOGRAPHIC
        and len(run) < min(3, len(bare) / 2)
        and set(run) <= set(bare)
        for column in run
    ]


def _odd_ends(bare: Block, vehicles: Block) -> Block:
    """Find the guesses at the ends of the titles whose names lack something that all the rest share."""
    for feature, times in _NAME_FEATURES:
        runs = [(own, list(run)) for own, run in groupby(vehicles, feature)]
        shared, core = max(runs, key=lambda run: (len(run[1]), bool(run[0])))
        in_core = set(core)
        odd = [column for column in bare if column not in in_core]
        if shared and odd and len(runs) <= 3 and len(core) >= times * len(odd):
            return odd
    # "Har bil" after "Dagens Nyheter": the titles have capitals, and the names at one end do not.
    phrases = [column for column in bare if column.name.partition(" ")[2].islower()]
    has_capitals = any(column.name.istitle() and " " in column.name for column in bare)
    is_at_an_end = phrases in (bare[: len(phrases)], bare[-len(phrases) :]) and len(phrases) <= len(bare) / 2
    if not (phrases and has_capitals and is_at_an_end):
        return []
    largest = max(_readers(column) for column in bare if column not in phrases)
    return phrases if phrases[1:] or _readers(phrases[0]) > 1.3 * largest else []


def _readers(column: DraftColumn) -> int:
    return int(column.field.answers.counts[column.reading.values > 0].sum())


def _is_in_unknown_language(draft: SurveyDraft) -> bool:
    """Whether a file has other letters than English, and no question whose name is known."""
    fields = [column.field for column in draft.having(ColumnRole.DEMOGRAPHIC) if not column.field.rule.role]
    is_known = any(field.is_called(*names.OWN_MEANINGS) for field in fields)
    is_english = all("".join((field.name, *field.first_labels)).isascii() for field in fields)
    return len(fields) > 1 and not (is_known or is_english)


def _ask(draft: SurveyDraft, columns: Block, problem: str) -> None:
    """Ask whether columns are vehicles. Any that are not most often come first or last."""
    first, several = columns[0], len(columns) > 1
    choices = [draft.choice("They are vehicles" if several else "It is a vehicle", columns, role="vehicle")]
    labels = {c.name: draft.codebook[c.name] for c in columns if c.name in draft.codebook}
    if len(labels) == len(columns) == len(set(labels.values())):
        rules = {
            code: "ignore" if names.is_no_title(label) else {"role": "vehicle", "name": label}
            for code, label in labels.items()
        }
        choices.insert(0, Resolution("Yes, named as in the codebook", {"columns": rules}))
        problem += f", which another sheet explains: {quoted(list(labels.values())[:3])}"
    for end in (first, columns[-1]) if len(columns) > 2 else ():
        roles = {tuple(column.name for column in columns): "vehicle", end.name: "demographic"}
        choices.append(Resolution(f"All but {end.name}", {"columns": roles}))
    choices.append(draft.choice("Not vehicles", columns, role="demographic"))
    asked = (
        f"Are these all vehicles: {listed([column.name for column in columns], 12)}?"
        if several
        else "Is it one?"
    )
    draft.ask(
        first, first.reading.values > 0, f", and is taken for a vehicle. But {problem}. {asked}", *choices
    )
