"""Asking whether columns are vehicles, where the file gives too little evidence that they are.

A column is a vehicle because its block, its wording or the planner says so. One that only its answers
suggest is a guess. Guesses pass unasked only where they are all the file's vehicles, and all alike.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import groupby

from mediaplanner.domain.phrases import listed, quoted
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.columns.general_surveys import is_titled
from mediaplanner.importers.surveys.columns.issues import stated_issues
from mediaplanner.importers.surveys.columns.overlaps import traits_among
from mediaplanner.importers.surveys.columns.proposals import is_other_subject
from mediaplanner.importers.surveys.draft import Block, DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import ColumnShape, SurveyField

_MOST_OFFERED = 4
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
_CATCH_ALL = re.compile(r"\b(others?|another|else|none)\b|^(Other|Another|None|No|Not|Any|Some|I) [a-z]")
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
    rivals = [] if draft.is_general or draft.recipe.outcomes is not None else _rivals(draft)
    if rivals and all(map(is_guessed, draft.vehicles)):
        _ask_between(draft, rivals[0])


def ask_for_vehicles(draft: SurveyDraft) -> None:
    """Ask which columns are the vehicles, where none is proposed."""
    message = (
        "No column was recognised as a vehicle. Search for the columns that record reading, and tick them. "
        "If this is a rate card, import the survey first, then choose File > Import a rate card."
    )
    groups = _candidates(draft)
    choices = [draft.choice(f"Take {_names(own, 4)}", own, role="vehicle") for own in groups[:_MOST_OFFERED]]
    if groups and groups[0][0].block and groups[0][2:] and len(groups[0][-1].field.said) <= 2:
        # The last option may be "other", in unknown words.
        *titles, last = groups[0]
        choices.insert(1, draft.choice(f"Take those, but not {last.name}", titles, role="vehicle"))
    if 1 < len(groups) <= _MOST_OFFERED:
        choices.append(draft.choice("Take all of these", [c for own in groups for c in own], role="vehicle"))
    draft.ask_about_table(message, *choices, hint="Give their names or * patterns as vehicles=.")


def _doubts(draft: SurveyDraft) -> Iterator[Doubt]:
    """Yield the doubts about proposed vehicles, the most telling first."""
    vehicles = draft.vehicles
    evident = [column for column in vehicles if not is_guessed(column)]
    known = {column.vehicle for column in evident}  # A last-issue column may have only its partner's wording.
    guessed = [column for column in vehicles if column.vehicle not in known]
    bare = [column for column in guessed if not (column.block or _has_interest(column.field))]
    evident = [column for column in evident if not column.field.rule.role]
    has_rival_question = len({c.field.question for c in vehicles if _is_asked(c.field)}) > 1
    for block in by_block(vehicles).values():
        problems = {column: _wording_problem(column, has_rival_question) for column in block}
        if problem := next(filter(None, problems.values()), ""):
            yield [column for column in block if problems[column] == problem], problem
        yield _catch_alls(block), 'it is worded or numbered as "other" and "don\'t know" are'
    ticks = [column for column in bare if column.field.shape is ColumnShape.YES_NO]
    yield from traits_among(draft, ticks)
    yield _strays(draft, bare), "it stands among the demographics, apart from the titles"
    if unlabelled := [c for c in guessed if not (c.field.question or ": " in c.name)]:
        yield _odd_ends(unlabelled, vehicles), "its name is not written like those of the titles"
    coded = by_block([column for column in vehicles if names.CODE.fullmatch(column.name)])
    for block in coded.values() if len(coded) > 1 or draft.other_sheets else ():
        yield [column for column in block if column in guessed], "its name is only a code"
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
    if not (is_sentence or (has_rival_question and _is_asked(field) and is_guessed(column))):
        return ""
    asked = names.plain(field.question or field.option)
    is_about_use = _USE.search(field.wording) or names.EXPOSURE.search(field.wording)
    is_about_more = is_other_subject(asked) or names.OUTCOME.search(_HELPING_WORDS.sub("", asked))
    return "" if is_about_use and not is_about_more else _OTHER_SUBJECT


def _has_interest(field: SurveyField) -> bool:
    """Whether a name has a prefix such as "Fashion:", and not one such as "Household has:"."""
    return ": " in field.name and not names.OUTCOME.search(field.words)


def _is_asked(field: SurveyField) -> bool:
    return "?" in field.question or (field.is_derived and bool(field.question))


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
        odd = [column for column in bare if column not in core]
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
    asked = f"Are these all vehicles: {_names(columns, 12)}?" if several else "Is it one?"
    draft.ask(
        first, first.reading.values > 0, f", and is taken for a vehicle. But {problem}. {asked}", *choices
    )


def _candidates(draft: SurveyDraft) -> list[Block]:
    """List the sets of columns that could be vehicles: blocks, bare ticks, and runs of like neighbours."""
    roles = (ColumnRole.DEMOGRAPHIC, ColumnRole.OUTCOME)
    free = [
        c for c in draft.columns if c.role in roles and not (c.field.rule.role or names.is_no_title(c.name))
    ]
    endings: dict[str, list[DraftColumn]] = defaultdict(list)
    for column in free:
        endings[column.field.words.rpartition(" ")[2]].append(column)
    measures = [own for word, own in endings.items() if len(own) > 2 and _is_measure(word, own)]
    measured = {column for own in measures for column in own}  # As "argo_visits" and "cove_visits" are.
    loose = (blocks := by_block([column for column in free if column not in measured])).pop("", [])
    ticks = [c for c in loose if c.field.shape is ColumnShape.YES_NO and is_titled(c.field)]
    runs: list[list[DraftColumn]] = []
    before: set[str] = set()
    for column in (column for column in loose if column not in ticks):
        field = column.field
        own = set(field.first_labels[1:] if field.is_categorical else re.findall(r"\(.+\)$", field.name))
        if 2 * len(own & before) <= len(own | before):
            runs.append([])
        runs[-1].append(column)
        before = own
    groups: list[Block] = [*measures, *blocks.values(), *filter(None, [ticks]), *(r for r in runs if r[1:])]
    return sorted(groups, key=lambda group: (not names.is_media(group[0].block), -len(group)))


def _is_measure(word: str, columns: Block) -> bool:
    """Whether the last word of some columns' names says what all of them count."""
    are_amounts = all(0 in c.field.numbers and not (c.block or c.field.is_two_way) for c in columns)
    return bool(names.VOLUME.fullmatch(word)) or (word.isalpha() and are_amounts)


def _rivals(draft: SurveyDraft) -> list[Block]:
    """List the candidates that have as good a claim as the proposed vehicles."""
    first = draft.columns[0]  # A heading that is over the ids too is the sheet's title, and no evidence.
    is_title = first.role is ColumnRole.IGNORE and first.block and first.block in by_block(draft.vehicles)
    is_asked = any(_is_asked(column.field) for column in draft.vehicles)
    return [
        group
        for group in _candidates(draft)
        if len(group) >= (1 if is_title else max(len(draft.vehicles), 2))
        and all(len(column.field.said) <= 2 for column in group)
        and not names.OUTCOME.search(names.plain(group[0].block))
        and (_is_asked(group[0].field) > is_asked or not (group[0].block or names.prefix_of(group[0].name)))
    ]


def _ask_between(draft: SurveyDraft, rivals: Block) -> None:
    taken, others = _names(draft.vehicles, 3), _names(rivals, 3)
    only = Resolution(others, {"vehicles": [column.name for column in rivals]})
    proposed = draft.choice(taken, draft.vehicles, role="vehicle")
    problem = f". Nothing in the file says which are the vehicles: {taken}, or {others}?"
    draft.ask_at(rivals[0].field, 0, problem, proposed, only, draft.choice("Both", rivals, role="vehicle"))


def _names(columns: Block, most: int) -> str:
    return listed([column.name for column in columns], most)
