"""Rows and columns that sum up vehicles, and scales that the headings explain. All the data is simulated."""

import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, remedies, write_csv

RANDOM = np.random.default_rng(5)
TICKS = {title: (RANDOM.random(300) < 0.2) * 1 for title in ("Argo", "Cove", "Bay", "Dune")}
OTHER = (RANDOM.random(300) < 0.3) * 1


def reader(source, **choices):
    source = pd.DataFrame(source) if isinstance(source, dict) else source
    return lambda recipe=None: mp.read_survey(source, recipe=recipe, **choices)


def answered(read, answer, recipe=None):
    """The audiences once every question has had the answer that `answer` picks for its text."""
    for _ in range(8):
        try:
            return mp.audiences(read(recipe)).to_dict()
        except mp.InputError as error:
            recipe = remedies(error)[answer(str(error))]
    raise AssertionError(recipe)


def summary(sizes):
    return reader({"Title": list(sizes), "Reach %": list(sizes.values())})


@pytest.mark.parametrize(
    "sizes",
    [
        {"Any radio": 70, "Any local": 40, "A": 22, "B": 15, "C": 9},
        {"A": 30, "B": 9, "Any quality": 14, "C": 7},
        {"Dailies net reach": 38, "A": 22, "B": 9, "A + B": 26, "C": 7},
        {"Total": 100, "Uutiset": 90, "A": 60, "B": 35, "C": 30, "D": 28},
        {"Kaikki": 70, "A": 12, "B": 9, "C": 5, "D": 4},
        {"Urheilu": 45, "A": 30, "B": 20, "Uutiset": 80, "C": 25, "D": 40},
        {"Total": 100, "Urheilu": 45, "A": 30, "B": 20, "Uutiset": 80, "C": 25, "D": 40},
        {"A": 20, "B": 15, "C": 9, "D": 4, "Kaikki": 48},
    ],
)
def test_nets_in_a_summary_are_asked_about(sizes):
    titles = {name: size / 100 for name, size in sizes.items() if len(name) == 1}
    assert answered(summary(sizes), lambda _: "No") == pytest.approx(titles)
    assert_remedies_work(summary(sizes))


@pytest.mark.parametrize("sizes", [(60, 22, 15, 9, 4, 2), (21, 19, 9, 18, 16, 8), (4, 30, 9, 2, 22, 15)])
def test_a_summary_of_titles_alone_is_not_asked_about(sizes):
    assert summary(dict(zip("ABCDEF", sizes, strict=True)))().vehicles == list("ABCDEF")


@pytest.mark.parametrize(
    ("title", "heading", "share"),
    [
        ("Lectores (000)", "Readers", 0.4),
        ("Lectores (000)", "Readers (00)", 0.04),
        ("Lectores (000)", "Reach %", 0.8),
        ("12,000 interviews", "Readers", 0.0004),
    ],
)
def test_the_title_gives_the_unit_where_the_heading_has_none(title, heading, share, tmp_path):
    read = reader(
        write_csv(tmp_path / "s.csv", [[title], ["Title", heading], ["A", 80], ["B", 9]]), universe=2e5
    )
    assert answered(read, lambda _: "People")["A"] == pytest.approx(share)


def test_a_row_that_is_the_universe_in_thousands_is_no_vehicle():
    read = reader({"Title": ["Väestö", "A", "B"], "Readers": [4000, 800, 200]}, universe=4e6)
    assert answered(read, lambda _: "Thousands") == pytest.approx({"A": 0.2, "B": 0.05})


def test_a_summary_with_a_column_of_genres_is_offered_as_one():
    read = reader({"Asema": ["A", "B", "C"], "Laji": ["Pop", "Puhe", "Pop"], "Osuus %": [0.5, 4.5, 0.7]})
    assert mp.audiences(read(asked(read, "table of results")["The audience is Osuus %"]))["B"] == 0.045


def test_a_net_that_also_counts_titles_outside_the_file_is_asked_about():
    read = reader({**TICKS, "Kaikki": np.max([*TICKS.values(), OTHER], axis=0)})
    assert read(asked(read, '"Kaikki".*summary')["Set it aside"]).vehicles == list(TICKS)


@pytest.mark.parametrize("other", ["Any other newspaper", "Other magazine", "All others"])
def test_other_titles_are_no_vehicle(other):
    columns = {f"Which did you read? [{name}]": ticks for name, ticks in {**TICKS, other: OTHER}.items()}
    assert reader(columns)().vehicles == list(TICKS)


def test_a_yes_or_no_among_the_demographics_is_asked_about():
    places = np.resize(["Norte", "Sur", "Este"], 300)
    read = reader({"Age": 20 + np.arange(300) % 50, "Propietario": OTHER, "Zona": places, **TICKS})
    assert read(asked(read, '"Propietario".*among the demographics')["Not vehicles"]).vehicles == list(TICKS)


def test_counts_that_stop_short_keep_the_number_in_their_heading():
    short = {"Cove (Hefte von 12)": np.arange(273) % 7}
    found = mp.audiences(reader({"Argo (Hefte von 12)": np.arange(273) % 13, **short})())
    assert found.tolist() == pytest.approx([0.5, 0.25])
    read = reader(short, vehicles="*")
    assert mp.audiences(read(asked(read, "its heading")["Out of 12"])).tolist() == pytest.approx([0.25])


def test_less_than_one_issue_in_four_is_half_of_that():
    read = reader({"Mag: Argo": ["Never", "Occasionally (less than 1 issue out of 4)"] * 2})
    assert mp.audiences(read()).tolist() == [0.0625]


def test_a_frequency_scale_in_another_language_is_given_step_by_step():
    steps = {"Inga": "Never", "Nästan alla": "Almost always", "Alla": "Always"}
    labels = [*steps, "Ca 1 av 4", "Ca 3 av 4"]
    read = reader({"Argo": labels * 8, "Cove": labels[::-1] * 8}, vehicles="*")
    recipe = asked(read, "Which answers")["A frequency scale"]
    found = answered(read, lambda text: steps[text.split('"')[3]], recipe)
    assert found == pytest.approx({"Argo": 0.58, "Cove": 0.58})


def published(**columns):
    return reader({"Title": ["Argo", "Cove", "Bay"], **columns}, universe=1e7)


@pytest.mark.parametrize("rival", ["Total readership (000)", "Reach %"])
def test_a_second_column_of_audiences_is_asked_about(rival):
    read = published(**{rival: [68, 22, 51], "AIR (000)": [1600, 1500, 700]})
    recipe = asked(read, "Which column has the audience")["AIR (000)"]
    assert mp.audiences(read(recipe)).tolist() == pytest.approx([0.16, 0.15, 0.07])


def test_the_same_audience_as_a_percentage_is_no_rival():
    read = published(**{"Audience (000)": [1620, 1490, 710], "Audience %": [16.2, 14.9, 7.1]})
    assert mp.audiences(read()).tolist() == pytest.approx([0.162, 0.149, 0.071])


@pytest.mark.parametrize(
    "column",
    [
        {"AIR (lakh)": [16, 15, 7]},
        {"AIR in lakhs": [16, 15, 7]},
        {"AIR (000)": ["1600", "1500*", "700"]},
    ],
)
def test_audiences_are_read_as_amounts_are(column):
    assert mp.audiences(published(**column)()).tolist() == pytest.approx([0.16, 0.15, 0.07])


def test_an_audience_that_is_no_number_can_be_left_out():
    read = published(**{"AIR (000)": ["1600", "under 50", "700"]})
    assert list(read(asked(read, "not a number")["Leave the row out"]).vehicles) == ["Argo", "Bay"]


def test_a_summary_by_year_with_a_row_of_units_is_asked_about(tmp_path):
    rows = [["Title", "Jun 2025", "Jun 2026"], ["", "'000", "'000"]]
    rows += [["Argo", 1500, 1600], ["Cove", 1400, 1500], ["Bay", 900, 700]]
    read = reader(write_csv(tmp_path / "s.csv", rows), universe=1e7)
    with pytest.raises(mp.InputError, match="table of results") as raised:
        read()
    assert "No column was recognised" not in str(raised.value)
    sizes = answered(read, lambda text: "Thousands" if "very few" in text else "The audience is Jun 2026")
    assert sizes == pytest.approx({"Argo": 0.16, "Cove": 0.15, "Bay": 0.07})
