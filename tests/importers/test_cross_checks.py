"""Surveys whose own wording, key or rows cast doubt on the plain reading. All the data is simulated."""

import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, reading, rows_of, write_csv, write_workbook

SIZE = 200
RANDOM = np.random.default_rng(1)
MAGS = {f"Mag: {title}": (RANDOM.random(SIZE) < 0.35) * 1 for title in ("Argo", "Cove", "Bay")}
ARGO, ANY = MAGS["Mag: Argo"], np.max(list(MAGS.values()), axis=0)
REAL = np.arange(SIZE) % 10 > 0
WEIGHTS = RANDOM.uniform(0.3, 3, SIZE).round(3)


def worded(yes, no):
    return {name: np.where(ticks, yes, no) for name, ticks in MAGS.items()}


@pytest.mark.parametrize(
    ("columns", "answer", "expected"),
    [
        ({"Finished": REAL, **MAGS}, "Leave them out", ARGO[REAL]),
        ({"Sample": np.where(REAL, "Main", "Pilot"), **MAGS}, "Leave them out", ARGO[REAL]),
        ({"id": np.arange(SIZE) // 2, **MAGS}, "Keep the first of each", ARGO[::2]),
        ({"id": np.arange(SIZE) // 2, **MAGS}, "Keep the last", ARGO[1::2]),
        ({"id": np.arange(SIZE) // 2, **MAGS}, "Keep them all", ARGO),
        (worded("Once a month", "Never"), "They are monthlies", ARGO),
        (worded("", "Kein Leser"), None, None),
        (worded(np.where(REAL, "Yes, this month", "Yes, this year"), "No"), "Read it as proposed", ARGO),
        ({**MAGS, "Mag: Irgendeine": ANY}, "Set it aside", ARGO),
        ({**MAGS, "Mag: Keine": 1 - ANY}, "Set it aside", ARGO),
        ({**MAGS, "Mag: New": np.where(np.arange(SIZE) < 90, ARGO[::-1], np.nan)}, "Screened out", ARGO),
        ({**MAGS, "Hochrechnung": (WEIGHTS * 900).round()}, "It is the weight", ARGO),
        ({**MAGS, "weight": WEIGHTS, "weight_print": WEIGHTS[::-1]}, "weight_print", ARGO),
        ({**MAGS, "weight": np.where(REAL, WEIGHTS, 999)}, "Leave them out", ARGO[REAL]),
        ({f"Hours of TV: {name}": np.arange(SIZE) % 8 for name in "AB"}, None, None),
        ({f"Which papers do you never read? [{name}]": ticks for name, ticks in MAGS.items()}, None, None),
        ({f"Which newspapers do you distrust? [{name}]": ticks for name, ticks in MAGS.items()}, None, None),
    ],
)
def test_a_doubt_is_asked_about(columns, answer, expected):
    def read(recipe=None):
        return mp.read_survey(pd.DataFrame(columns), recipe=recipe)

    offered = asked(read, "recipe=")
    assert_remedies_work(read)
    if answer:
        survey = read(offered[answer])
        assert (survey.vehicles[:3], reading(survey, "Mag: Argo")) == (list(MAGS), expected.tolist())


def test_whole_rows_that_come_twice_are_asked_about_under_any_name():
    frame = pd.DataFrame({"Token": [f"x{n}q" for n in range(SIZE)], **MAGS})
    twice = pd.concat([frame, frame[:9]])
    offered = asked(lambda: mp.read_survey(twice), "9 rows with a repeated")
    assert reading(mp.read_survey(twice, recipe=offered["Keep the first of each"]), "Mag: Argo") == list(ARGO)


@pytest.mark.parametrize("gap", [" / ", " + ", " and "])
def test_titles_joined_by_another_mark(gap):
    cells = [gap.join(name[5:] for name in MAGS if MAGS[name][row]) for row in range(SIZE)]
    survey = mp.read_survey(pd.DataFrame({"id": range(SIZE), "Magazines read": cells}))
    assert (len(survey.vehicles), reading(survey, "Argo")) == (3, list(ARGO))


def test_a_key_to_the_codes_is_held_against_them(tmp_path):
    rows = rows_of(1 - pd.DataFrame(MAGS))
    path = write_csv(tmp_path / "s.csv", [["Codes: 0 = Yes; 1 = No"], *rows])
    offered = asked(lambda: mp.read_survey(path), "the file says 0 = Yes")
    assert reading(mp.read_survey(path, recipe=offered["Follow the key"]), "Mag: Argo") == list(ARGO)
    agreeing = write_csv(tmp_path / "t.csv", [["Codes: 1 = Yes; 0 = No"], *rows])
    assert reading(mp.read_survey(agreeing), "Mag: Argo") == list(1 - ARGO)


def test_counts_beside_a_codebook_are_asked_about(tmp_path):
    rows = [["Mag: A"], *([n % 5] for n in range(20))]
    path = write_workbook(tmp_path / "s.xlsx", Data=rows, Codebook=[["0 daily"]])
    asked(lambda: mp.read_survey(path), '"Codebook" may explain')


def test_a_summary_with_two_audiences_or_very_small_ones_is_asked_about():
    frame = pd.DataFrame({"Title": ["A", "B"], "Readers 2026": [900, 400], "Readers 2027": [1000, 500]})
    recipe = asked(lambda: mp.read_survey(frame, universe=5e6), "Which column")["Readers 2027"]
    recipe = asked(lambda: mp.read_survey(frame, universe=5e6, recipe=recipe), "very few")["Thousands"]
    assert mp.audiences(mp.read_survey(frame, universe=5e6, recipe=recipe)).tolist() == pytest.approx(
        [0.2, 0.1]
    )


@pytest.mark.parametrize(
    ("read", "other"),
    [
        ("{} (Welche Zeitschriften lesen Sie?)", ["Haustier vorhanden"]),
        ("Channels watched last week -- {}", ["Devices owned -- Smart TV", "Devices owned -- Laptop"]),
    ],
)
def test_a_shared_question_sets_its_titles_apart_from_other_ticks(read, other):
    titles = {read.format(name[5:]): ticks for name, ticks in MAGS.items()}
    survey = mp.read_survey(pd.DataFrame(titles | dict.fromkeys(other, REAL * 1)))
    assert mp.audiences(survey).tolist() == pytest.approx([ticks.mean() for ticks in MAGS.values()])


def test_mentions_in_an_unknown_language_are_offered_and_their_none_is_asked_about():
    picks = np.array([np.random.default_rng(row).permutation(["Argo", "Cove", "Bay"]) for row in range(SIZE)])
    named = np.arange(SIZE) % 3
    first, second = np.where(named > 0, picks[:, 0], "Nessuno"), np.where(named > 1, picks[:, 1], "")
    frame = pd.DataFrame({"Quotidiano 1": first, "Quotidiano 2": second})
    (taken,) = asked(lambda: mp.read_survey(frame), "No column was recognised").values()
    recipe = asked(lambda: mp.read_survey(frame, recipe=taken), "Nessuno")["Set it aside"]
    expected = {title: np.mean((first == title) | (second == title)) for title in picks[0]}
    assert mp.audiences(mp.read_survey(frame, recipe=recipe)).to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(("answer", "kept"), [("Yes", {"People": 0.1}), ("No", {})])
def test_a_summary_row_that_may_be_a_group_of_people_is_asked_about(tmp_path, answer, kept):
    rows = [["Title", "Audience (000)"], ["Total", 900], ["People", 90], ["Argo", 45], ["Any magazine", 120]]
    path = write_csv(tmp_path / "summary.csv", rows)
    recipe = asked(lambda: mp.read_survey(path), "Is this row a vehicle")[answer]
    assert mp.audiences(mp.read_survey(path, recipe=recipe)).to_dict() == pytest.approx(kept | {"Argo": 0.05})


def test_a_summary_in_an_unknown_language_offers_its_columns_as_the_audience(tmp_path):
    rows = [["Titel", "Räckvidd %"], ["Totalt", 100], ["Argo", 8.5], ["Cove", 6.5], ["Bay", 24.5]]
    path = write_csv(tmp_path / "summary.csv", rows)
    recipe = asked(lambda: mp.read_survey(path), "table of results")["The audience is Räckvidd %"]
    found = mp.audiences(mp.read_survey(path, recipe=recipe)).to_dict()
    assert found == pytest.approx({"Argo": 0.085, "Cove": 0.065, "Bay": 0.245})


@pytest.mark.parametrize(
    "heading",
    [
        "Which magazines would you consider reading? [{}]",
        "Which magazines do you intend to read? [{}]",
        "Which magazines have you stopped reading? [{}]",
        "Can read {}",
    ],
)
def test_reading_that_does_not_take_place_is_asked_about(heading):
    others = {heading.format(name): np.roll(ARGO, by) for name, by in (("Dune", 1), ("Fern", 2))}
    frame = pd.DataFrame({**MAGS, **others})
    recipe = asked(lambda: mp.read_survey(frame), "could or would do")["Not vehicles"]
    assert list(mp.read_survey(frame, recipe=recipe).vehicles) == list(MAGS)


@pytest.mark.parametrize("question", ["Which would you say you read?", "Which do you remember reading?"])
def test_reading_that_is_reported_needs_no_question(question):
    frame = pd.DataFrame({f"{question} [{name[5:]}]": ticks for name, ticks in MAGS.items()})
    assert list(mp.read_survey(frame).vehicles) == ["Argo", "Cove", "Bay"]


def test_namesakes_keep_the_headings_over_them(tmp_path):
    ticks = np.column_stack([np.arange(SIZE), *MAGS.values(), np.roll(ARGO, 1)]).tolist()
    rows = [["", "Argo", "", "Cove", ""], ["id", "Print", "Digital", "Print", "Digital"], *ticks]
    path = write_workbook(tmp_path / "s.xlsx", Data=rows)
    survey = mp.read_survey(path)
    assert list(survey.vehicles) == ["Argo: Print", "Argo: Digital", "Cove: Print", "Cove: Digital"]
    assert reading(survey, "Argo: Print") == ARGO.tolist()


def test_a_measure_after_each_title_is_no_title():
    counts = np.arange(SIZE) % 5
    frame = pd.DataFrame({"Argo - issues read out of 4": counts, "Cove - issues read out of 4": counts[::-1]})
    assert mp.audiences(mp.read_survey(frame)).tolist() == [0.5, 0.5]
