"""Files as survey tools and research suppliers save them."""

import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from tests.importers.files import outcomes, reading, rows_of, write_csv

TICKS = {"Vogue": [1, 0, 0, 1, 0, 0], "Elle": [0, 1, 1, 1, 0, 1]}
OTHER = [0, 0, 1, 1, 1, 0]


def read(columns, **choices):
    return mp.read_survey(pd.DataFrame(columns), **choices)


def readings(survey):
    return {name: reading(survey, name) for name in survey.vehicles}


@pytest.mark.parametrize(
    "form",
    [
        "Q5r1: {} - Which of these have you read?",
        "{}:Which of these have you read?",
        "{} (Which of these have you read?)",
        "Which of these have you read? (choice={})",
        "Which of these have you read?/{}",
        "Which of these have you read? : {}",
        "Which of these have you read? {}",
        "Which of these have you read? (Select all that apply) {}",
    ],
)
def test_a_vehicle_is_named_by_its_option(form):
    survey = read({form.format(title): ticks for title, ticks in TICKS.items()})
    assert readings(survey) == TICKS
    assert {vehicle.group for vehicle in survey.media} == {"Which of these have you read?"}


def test_a_long_title_before_its_question_is_no_question():
    titles = ["Vogue", "Elle", "The Big Weekly"]
    assert (
        read({f"Q5r{n}: {t} - Which of these have you read?": OTHER for n, t in enumerate(titles)}).vehicles
        == titles
    )


@pytest.mark.parametrize("title", ["Would I Lie to You?", "What Car Shall I Buy?"])
@pytest.mark.parametrize("gap", [" ", " - "])
def test_a_title_that_is_a_question_stays_whole(title, gap):
    columns = {f"{title}{gap}last issue": OTHER, f"{title}{gap}issues of 4": [0, 1, 2, 3, 4, 0]}
    assert read(columns, vehicles="*").vehicles == [title]


@pytest.mark.parametrize("no", [0, None])
def test_each_title_may_be_ticked_with_its_own_code(no):
    ticks = {"Mag: Grazia": OTHER, "Mag: Tatler": OTHER[::-1]} | {f"Mag: {t}": v for t, v in TICKS.items()}
    coded = {name: [code if tick else no for tick in ticks[name]] for code, name in enumerate(ticks, 1)}
    assert readings(read(coded)) == ticks


def test_long_rows_are_pivoted_on_the_title_and_not_on_its_medium_or_code():
    rows = {"id": [1, 1, 1, 2, 2, 2], "Medium": ["TV", "Print", "Print"] * 2, "Title id": [71, 72, 73] * 2}
    survey = read(rows | {"Title": ["News", "Elle", "Vogue"] * 2, "Read": OTHER})
    assert readings(survey) == {"Elle": [0, 1], "News": [0, 1], "Vogue": [1, 0]}
    assert survey.vehicle("Elle").group == "Print"


def test_a_long_row_with_0_minutes_is_not_taken_for_a_listener():
    rows, amounts = {"id": [1, 1, 2, 2, 3, 3], "Station": ["Kiss", "Heart"] * 3}, [0, 45, 60, 0, 0, 0]
    assert readings(read(rows | {"Minutes": amounts})) == {"Heart": [1, 0, 0], "Kiss": [0, 1, 0]}
    with pytest.raises(mp.InputError, match=r'"Heart".*holds "45"'):
        read(rows | {"Minuten": amounts})


@pytest.mark.parametrize(
    "names",
    [
        ["Smoker", "Dog", "main_shopper", "Kinder"],
        ["consent", "filter_$", "qc_flag"],
        ["Pets: Dog", "Pets: Cat", "Pets: Fish"],
        ["hobby_golf", "hobby_ski"],
        ["Do you smoke?"],
        ["Any title", "Total"],
    ],
)
def test_yes_or_no_about_other_things_is_no_vehicle(names):
    assert readings(read(dict.fromkeys(names, OTHER) | TICKS)) == TICKS


def test_nets_and_none_of_these_under_a_prefix_are_no_vehicles():
    names = ["Mag: Car", "Mag: Total Film", "Mag: Any magazine (NET)", "Mag: None of these"]
    survey = read(dict.fromkeys(names, OTHER))
    assert (survey.vehicles, outcomes(survey)) == (names[:2], [])


def test_vehicles_that_only_their_answers_suggest_are_listed_in_the_notes():
    unweighted = "Not weighted: every respondent counts alike."
    assert read(TICKS).notes == (
        unweighted,
        "Taken for vehicles only because they hold yes or no: Vogue and Elle.",
    )
    assert read(TICKS, vehicles="*").notes == read({"Mag: Vogue": OTHER}).notes == (unweighted,)


def test_numbered_categories_beside_ticks_are_no_counts():
    assert readings(read({"Dwelling": [1, 2, 3, 3, 2, 1]} | TICKS)) == TICKS


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"Read": OTHER}, OTHER),
        ({"value": OTHER, "Bought": TICKS["Elle"]}, OTHER),
        ({"Issues out of 4": [0, 1, 2, 4, 0, 0]}, [0, 0.25, 0.5, 1, 0, 0]),
        ({}, [1] * 6),
    ],
)
def test_a_long_file_with_one_title(answers, expected):
    assert readings(read({"id": range(6), "Title": "Vogue", **answers})) == {"Vogue": expected}


def test_a_panel_with_one_title():
    survey = read({"id": [1, 1, 2, 2, 3, 3], "wave": [1, 2] * 3, "title": "Vogue", "read": OTHER})
    assert readings(survey) == {"Vogue": [0, 1, 0.5]}


def test_a_channel_of_interview_is_no_title():
    assert readings(read({"id": range(6), "Channel": "Online", **TICKS})) == TICKS


@pytest.mark.parametrize(
    ("labels", "chances"),
    [
        (["0 days", "1 day", *(f"{k} days" for k in range(2, 7)), "Every day"], np.arange(8) / 7),
        (["Never", "1-2 days", "3-4 days", "5-6 days", "Every day"], np.array([0, 1.5, 3.5, 5.5, 7]) / 7),
        (["Never", "Only occasionally (less than 1 out of 4 issues)", "Always"], [0, 0.125, 1]),
        (["Yes (1)", "No (2)"], [1, 0]),
    ],
)
def test_labels(labels, chances):
    assert reading(read({"Radio: Kiss": labels}), "Radio: Kiss") == pytest.approx(chances)


@pytest.mark.parametrize("name", ["Factor", "POP000", "WGTPOP"])
def test_grossing_up_weights(name):
    weights = [10.5, 22, 8.25, 14, 31, 9]
    assert read({name: weights, **TICKS}).weights.tolist() == weights


def test_kilograms_and_a_factor_in_words_are_not_the_weight():
    weights = [0.5, 1.5, 1, 0.8, 1.2, 1]
    assert read({"Weight": [60, 72, 85, 58, 91, 66], "wt": weights, **TICKS}).weights.tolist() == weights
    assert read({"Factor": list("ABABAB"), **TICKS}).weights.tolist() == [1] * 6


def test_percentages_under_the_total(tmp_path):
    rows = [*rows_of(pd.DataFrame({"id": range(6), **TICKS})), ["Total", 2, 4], ["%", "33%", "67%"]]
    assert readings(mp.read_survey(write_csv(tmp_path / "s.csv", rows))) == TICKS


def test_one_line_break_does_not_stop_commas_from_separating_titles():
    survey = read({"Magazines read": ["Vogue", "Elle", "Vogue, Elle", "Vogue\nTatler"]})
    assert readings(survey) == {"Elle": [0, 1, 1, 0], "Tatler": [0, 0, 0, 1], "Vogue": [1, 0, 1, 1]}
