"""The habits of survey tools and suppliers in writing answers and statuses. The data is simulated."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import mediaplanner as mp
from tests.importers.files import asked, reading, write_csv
from tests.importers.test_guesses import ROWS, SHARES, named
from tests.importers.test_nets_and_scales import OTHER, TICKS, answered, reader


def test_options_under_one_label_are_named_by_their_own_codes(tmp_path):
    codes = dict(zip([1, 2, 3, 4, 99], [*TICKS, "Ei osaa sanoa"], strict=True))
    ticks = [*TICKS.values(), OTHER]
    frame = pd.DataFrame({f"q_{c}": np.where(t, c, np.nan) for c, t in zip(codes, ticks, strict=True)})
    labels = {
        "column_labels": ["Which did you watch?"] * 5,
        "variable_value_labels": dict.fromkeys(frame, codes),
    }
    pyreadstat.write_sav(frame, tmp_path / "s.sav", **labels)
    survey = mp.read_survey(tmp_path / "s.sav")
    assert (survey.vehicles, mp.audiences(survey).tolist()) == (list(TICKS), pytest.approx(SHARES))
    assert "Set aside: Ei osaa sanoa." in survey.notes


def test_those_who_never_saw_the_options_are_asked_about():
    shown = ROWS % 10 > 0
    cells = {title: np.where(shown, np.where(ticks, 1, -99), np.nan) for title, ticks in TICKS.items()}
    read = reader({"gc": 2 - shown, **named("Read: {}", cells)})
    survey = read(asked(read, '"gc".*30 rows')["Leave them out"])
    assert reading(survey, "Read: Argo") == TICKS["Argo"][shown].tolist()


def test_lists_in_braces():
    cells = [",".join(f"The_{title}" for title in TICKS if TICKS[title][row]) for row in ROWS]
    survey = reader({"id": ROWS, "PapersRead": [f"{{{cell or 'None_of_these'}}}" for cell in cells]})()
    assert mp.audiences(survey).to_dict() == pytest.approx({f"The {t}": c.mean() for t, c in TICKS.items()})


def test_days_in_words_beside_every_day(tmp_path):
    words = ["None", "One day", *(f"{n} days" for n in ("Two", "Three", "Four", "Five", "Six")), "Every day"]
    labels = {"column_labels": ["TV: Argo"], "variable_value_labels": {"q": dict(enumerate(words, 1))}}
    pyreadstat.write_sav(pd.DataFrame({"q": 1 + ROWS % 8}), tmp_path / "s.sav", **labels)
    assert reading(mp.read_survey(tmp_path / "s.sav"), "TV: Argo") == pytest.approx(ROWS % 8 / 7)


def test_an_agency_table_of_counts_over_percentages(tmp_path):
    rows = [["", "Total", "Men"], ["Unweighted base", 1040, 470], ["Weighted base", 1000, 490]]
    for title, count in zip(TICKS, (680, 610, 440, 190), strict=True):
        rows += [[title, count, count // 2], ["", f"{count // 10}%", f"{count // 10}%"]]
    read = reader(write_csv(tmp_path / "s.csv", rows))
    survey = read(asked(read, "table of results")["The audience is Total"])
    assert survey.universe is None
    assert mp.audiences(survey).to_dict() == pytest.approx(
        dict(zip(TICKS, (0.68, 0.61, 0.44, 0.19), strict=True))
    )


def test_a_weight_of_something_else_in_the_hundreds_is_asked_about():
    read = reader({"Average herd weight": 450 + ROWS, **TICKS})
    assert set(read(asked(read, "Which is the weight")["No weight"]).weights) == {1}


def test_those_who_refused_consent_are_asked_about():
    agreed = ROWS % 10 > 0
    cells = {title: np.where(agreed, ticks, np.nan) for title, ticks in TICKS.items()}
    people = {"Consent given": np.where(agreed, "Yes", "No"), "Sex": np.where(agreed, "Male", "")}
    read = reader(people | named("TV: {}", cells))
    assert read(asked(read, "Consent given")["Leave them out"]).respondents == 270


def test_a_grid_with_a_column_for_yes_and_one_for_no():
    cells = {}
    for title, ticks in TICKS.items():
        cells |= {f"{title} - Yes": np.where(ticks, "Yes", ""), f"{title} - No": np.where(ticks, "", "No")}
    survey = reader({("Did you read these papers?", option): own for option, own in cells.items()})()
    assert (survey.vehicles, mp.audiences(survey).tolist()) == (list(TICKS), pytest.approx(SHARES))


@pytest.mark.parametrize("usual", ["", "Pass"])
def test_a_column_that_flags_a_few_speeders_is_asked_about(usual):
    read = reader({"term": np.where(ROWS % 20, usual, "speeder"), **TICKS})
    assert read(asked(read, "15 rows with speeder")["Leave them out"]).respondents == 285


def test_durations_are_minutes():
    times = {
        title: np.where(ticks, [f"01:{row % 60:02}:30" for row in ROWS], "00:00:00")
        for title, ticks in TICKS.items()
    }
    read = reader(named("{} (time viewed)", times))
    recipe = next(iter(asked(read, "No column was recognised").values()))
    survey = read(asked(lambda: read(recipe), "amounts")["Visits, minutes or the like"])
    assert survey.media[0].readership.volumes == pytest.approx(TICKS["Argo"] * (60.5 + ROWS % 60))


def test_the_code_0_among_mentions_is_no_title(tmp_path):
    labels = dict(enumerate(["Ninguna", *TICKS]))
    frame = pd.DataFrame({"m1": ROWS % 5, "m2": np.where(ROWS % 5 == 1, 2, 0)})[:10]
    pyreadstat.write_sav(frame, tmp_path / "s.sav", variable_value_labels=dict.fromkeys(frame, labels))
    found = mp.audiences(reader(tmp_path / "s.sav")({"columns": {"m*": "titles"}}))
    assert found.to_dict() == pytest.approx({"Argo": 0.2, "Cove": 0.4, "Bay": 0.2, "Dune": 0.2})


@pytest.mark.parametrize("yes", ["O", "✓"])
def test_a_cross_beside_another_mark_is_not_taken_for_yes(yes):
    read = reader(named("TV: {}", {title: np.where(ticks, yes, "X") for title, ticks in TICKS.items()}))
    found = answered(read, lambda text: "O is yes, X is no" if yes == "O" else 'Only "✓"')
    assert list(found.values()) == pytest.approx(SHARES)


def test_counts_that_are_labelled_only_at_their_ends(tmp_path):
    days = OTHER * (1 + ROWS % 7)
    labels = {"q": {0: "Did not watch", 7: "All 7 days"}}
    name = "Days watched in last week: Argo"
    pyreadstat.write_sav(
        pd.DataFrame({"q": days}), tmp_path / "s.sav", column_labels=[name], variable_value_labels=labels
    )
    assert reading(mp.read_survey(tmp_path / "s.sav"), name) == pytest.approx(days / 7)


def test_a_ranked_summary_in_thousands_with_a_new_title(tmp_path):
    rows = [["All figures in 000s"], ["Rank", "Title", "Language", "Last year", "AIR"]]
    rows += [["", "Universe", "", 9000, 9000], [1, "Argo", "Hindi", 800, 900], [2, "Cove", "Hindi", 500, 450]]
    rows += [[3, "Bay", "Hindi", 300, 360], ["", "Dune", "Hindi", "-", 90]]
    read = reader(write_csv(tmp_path / "s.csv", rows))
    survey = read(asked(read, '"Dune", and lacks the other figures')["Yes"])
    assert (survey.universe, mp.audiences(survey).tolist()) == (9e6, pytest.approx([0.1, 0.05, 0.04, 0.01]))


def test_labels_that_are_other_answers_codes(tmp_path):
    counts = {"All 5": 5, "4": 4, "3": 3, "2": 2, "1": 1, "None": 0, "Refused": None}
    labels = {"column_labels": ["Paper: Argo"], "variable_value_labels": {"q": dict(enumerate(counts, 1))}}
    pyreadstat.write_sav(pd.DataFrame({"q": 1 + ROWS % 7}), tmp_path / "s.sav", **labels)
    read, truth = reader(tmp_path / "s.sav"), np.maximum(5 - ROWS % 7, 0) / 5
    by_code = {str(code): count for code, count in enumerate(counts.values(), 1)}
    recipes = [{"columns": {"*": {"issues": 5, "answers": given}}} for given in (counts, by_code)]
    for recipe in (*recipes, asked(read, "runs up to 5")["Issues out of 5"]):
        assert reading(read(recipe), "Paper: Argo") == pytest.approx(truth)


def test_a_ranking_in_unknown_words_is_offered_as_a_summary():
    columns = {"Lp.": [1, 2, 3], "Domena": ["argo.pl", "bay.pl", "cove.pl"], "Zasięg": ["55%", "44%", "9%"]}
    read = reader(columns | {"ATS": ["2h 11m", "1h 58m", "0h 31m"]})
    by_hand = {"layout": "summary", "columns": {"Domena": "vehicle", "Zasięg": "audience"}}
    for recipe in (asked(read, "table of results")["The audience is Zasięg"], by_hand):
        found = mp.audiences(read(recipe)).to_dict()
        assert found == pytest.approx({"argo.pl": 0.55, "bay.pl": 0.44, "cove.pl": 0.09})


def test_every_reason_for_termination_and_a_weight_that_only_the_rest_have():
    kept = ROWS % 5 > 0
    reasons, weights = np.where(ROWS % 10, "attention", "speeder"), 0.4 + ROWS / 199
    read = reader({"term": np.where(kept, "", reasons), "raked": np.where(kept, weights, np.nan), **TICKS})
    offered = asked(read, '(?s)"raked".*60 rows with')
    recipe = offered["It is the weight"] | offered["Leave them out"] | {"drop_bad_weights": True}
    assert read(recipe).weights == pytest.approx(weights[kept])


@pytest.mark.parametrize(("column", "universe"), [("Jun 2026", 2e7), ("Jun 2026 (2)", None)])
def test_a_row_of_units_belongs_to_the_headings(tmp_path, column, universe):
    rows = [["Title", "Jun 2026", "Jun 2026"], ["", "'000", "%"], ["Argo", 1800, 9], ["Cove", 900, 4.5]]
    rows += [["Bay", 1300, 6.5], ["Population 14+", 20000, 100]]
    read = reader(write_csv(tmp_path / "s.csv", rows))
    survey = read({"layout": "summary", "columns": {column: "audience"}})
    assert (survey.universe, mp.audiences(survey).tolist()) == (universe, pytest.approx([0.09, 0.045, 0.065]))
