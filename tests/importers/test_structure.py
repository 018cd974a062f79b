"""Columns that only their values give away, whatever they are called. All the data is simulated."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, reading

SIZE = 300
RANDOM = np.random.default_rng(5)
ROWS = np.arange(SIZE)


def ticks(share):
    return (RANDOM.random(SIZE) < share) * 1


TITLES = {title: ticks(0.5) for title in ("Argo", "Cove FM", "Bay", "Dune")}
WIDER = {title: own | ticks(0.2) for title, own in TITLES.items()}
NONE = 1 - np.max(list(TITLES.values()), axis=0)
WEIGHTS = RANDOM.uniform(0.3, 2.2, SIZE).round(3)
STONES = RANDOM.normal(12, 2, SIZE).round(1)


def reader(columns):
    return lambda recipe=None: mp.read_survey(pd.DataFrame(columns), recipe=recipe)


def named(form, columns):
    return {form.format(title): own for title, own in columns.items()}


@pytest.mark.parametrize(
    "others",
    [
        {"geen van deze": NONE},
        {"geen van deze": NONE * (ROWS % 3 > 0)},  # Some ticked nothing at all.
        {"geen van deze": NONE, "Echo": ticks(0.5), "Fjord": ticks(0.5)},
    ],
)
def test_an_option_that_is_never_ticked_with_the_titles_is_asked_about(others):
    read = reader(TITLES | others)
    survey = read(asked(read, '"geen van deze".*none of the other')["Set it aside"])
    assert list(survey.vehicles) == [*TITLES, *list(others)[1:]]
    assert_remedies_work(read)


@pytest.mark.parametrize(
    ("short", "long"), [("{} LY", "{} PW"), ("{}", "{} 7d"), ("gisteren {}", "ooit {}"), ("{} (1)", "{} (7)")]
)
def test_titles_that_come_once_for_each_period_are_asked_about(short, long):
    read = reader(named(short, TITLES) | named(long, WIDER))
    first, second, both = map(read, asked(read, "once for each period").values())
    for survey, expected in ((first, named(short, TITLES)), (second, named(long, WIDER))):
        assert {name: reading(survey, name) for name in survey.vehicles} == {
            name: own.tolist() for name, own in expected.items()
        }
    assert len(read(both).vehicles) == 8


def test_three_periods_are_one_question():
    widest = {title: own | ticks(0.3) for title, own in WIDER.items()}
    read = reader(named("{} LY", TITLES) | named("{} PW", WIDER) | named("{} PM", widest))
    assert [len(read(answer).vehicles) for answer in asked(read, "each period").values()] == [4, 4, 4, 12]


@pytest.mark.parametrize(
    "columns",
    [
        named("{} Print", TITLES)
        | named("{} Online", {t: own & ticks(0.8) | ticks(0.1) for t, own in TITLES.items()}),
        {title: (at == ROWS % 4) * 1 for at, title in enumerate(TITLES)},  # Everybody has one title.
        {title: own * (ROWS % 2) for title, own in TITLES.items()} | {"Echo": (ROWS == 0) * 1},
    ],
)
def test_editions_single_choices_and_small_titles_are_not_asked_about(columns):
    assert list(reader(columns)().vehicles) == list(columns)


@pytest.mark.parametrize(
    ("columns", "answer"),
    [
        ({"Weight (st)": STONES, "rim": WEIGHTS}, "rim"),
        ({"Wt": STONES, "rim": WEIGHTS}, "rim"),
        ({"Weight": WEIGHTS[::-1], "rim": WEIGHTS}, "rim"),
        ({"Weight (st)": STONES}, "No weight"),
        ({"Weight": np.where(ROWS % 50, STONES * 14, 999)}, "No weight"),
    ],
)
def test_a_doubtful_weight_is_asked_about(columns, answer):
    read = reader(columns | TITLES)
    survey = read(asked(read, "Which is the weight")[answer])
    assert survey.weights.tolist() == (WEIGHTS.tolist() if answer == "rim" else [1] * SIZE)
    assert read(survey).weights.tolist() == survey.weights.tolist()
    assert_remedies_work(read)


@pytest.mark.parametrize(
    ("name", "scale"), [("Weight (GB)", 1), ("Weight (GB)", 9000), ("Weight (000)", 12), ("weight", 12)]
)
def test_a_plain_weight_is_taken_beside_other_decimals(name, scale):
    survey = reader({name: WEIGHTS * scale, "BMI": STONES * 2, "Lengte": 1 + STONES / 20} | TITLES)()
    assert survey.weights == pytest.approx(WEIGHTS * scale)


def test_of_several_unnamed_columns_the_one_most_like_a_weight_is_asked_about():
    read = reader({"BMI": STONES * 2, "rim": WEIGHTS} | TITLES)
    assert read(asked(read, '"rim".*Is this one')["It is the weight"]).weights.tolist() == WEIGHTS.tolist()


def test_counts_labelled_in_another_language_are_offered_as_counts(tmp_path):
    counts = {title: RANDOM.integers(0, 5, SIZE) for title in TITLES}
    labels = dict(enumerate(["Inga", "1 av 4", "2 av 4", "3 av 4", "4 av 4"], 1))
    frame = pd.DataFrame({f"F{at}": own + 1 for at, own in enumerate(counts.values())})
    path = tmp_path / "s.sav"
    pyreadstat.write_sav(
        frame, path, column_labels=list(TITLES), variable_value_labels=dict.fromkeys(frame, labels)
    )
    recipe = asked(lambda: mp.read_survey(path, vehicles=list(TITLES)), "count as reading")["Issues out of 4"]
    survey = mp.read_survey(path, vehicles=list(TITLES), recipe=recipe)
    assert all(reading(survey, title) == (own / 4).tolist() for title, own in counts.items())


def test_an_answer_that_ends_its_columns_name_is_yes():
    cells = {title: np.where(own, title, f"NO TO: {title}") for title, own in TITLES.items()}
    survey = reader(named("Q4 Read in past month: {}", cells))()
    assert [reading(survey, name) for name in survey.vehicles] == [own.tolist() for own in TITLES.values()]


@pytest.mark.parametrize("code", [99.99, 1234, WEIGHTS.sum().round(3)])
def test_a_weight_far_above_the_rest_is_asked_about(code):
    weights = np.where(ROWS == 7, code, WEIGHTS)
    read = reader({"weight": weights} | TITLES)
    offered = asked(read, "row 8.*may be a total")
    assert read(offered["Leave them out"]).weights.tolist() == np.delete(WEIGHTS, 7).tolist()
    assert read(offered["Keep them"]).weights.tolist() == weights.tolist()


@pytest.mark.parametrize("weights", [(WEIGHTS / WEIGHTS.mean() * 100).round(), WEIGHTS / WEIGHTS.sum()])
def test_unnamed_weights_on_other_scales_are_asked_about(weights):
    read = reader(TITLES | {"vikt": weights})
    survey = read(asked(read, "Is this one")["It is the weight"])
    assert (list(survey.vehicles), survey.weights.tolist()) == (list(TITLES), weights.tolist())


@pytest.mark.parametrize(
    "traits",
    [
        {"Ung": (ROWS % 60 < 17) * 1},
        {"Klar": ROWS * 0 + 1},
        {name: (at == ROWS // 100) * 1 for at, name in enumerate(("Norr", "Mitt", "Syd"))},
    ],
)
def test_recodes_constants_and_dummies_beside_the_titles_are_asked_about(traits):
    read = reader({"Ålder": 18 + ROWS % 60} | TITLES | traits)
    offered = asked(read, next(iter(traits)))
    assert list(read(offered["Not vehicles"]).vehicles) == list(TITLES)
    assert list(read(next(iter(offered.values()))).vehicles) == [*TITLES, *traits]


def test_the_code_of_an_unknown_label_is_no_count(tmp_path):
    counts, path = RANDOM.integers(0, 5, SIZE), tmp_path / "s.sav"
    labels = dict(enumerate(["Not any", "1 of 4", "2 of 4", "3 of 4", "4 of 4"], 1))
    frame = pd.DataFrame({"F1": counts + 1})
    pyreadstat.write_sav(frame, path, column_labels=["Mag: Argo"], variable_value_labels={"F1": labels})
    recipe = asked(lambda: mp.read_survey(path), "Not any")["Never"]
    assert reading(mp.read_survey(path, recipe=recipe), "Mag: Argo") == (counts / 4).tolist()


def test_a_row_of_averages_under_an_unknown_word_is_asked_about():
    chances = RANDOM.choice([0, 0.1, 0.5], SIZE)
    read = reader(
        {
            "id": [*ROWS, "Medel"],
            "weight": [*WEIGHTS, 1.25],
            "Sex": [*"MF" * 150, ""],
            "Mag: Argo": [*chances, chances.mean()],
        }
    )
    assert read(asked(read, "Is this row a respondent")["No"]).respondents == SIZE
