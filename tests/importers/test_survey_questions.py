"""Surveys that are read on evidence, or asked about. All the data is simulated."""

import struct

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import mediaplanner as mp
from tests.builders import real_data
from tests.importers.files import (
    answers,
    asked,
    assert_remedies_work,
    audience,
    outcomes,
    reading,
    rows_of,
    write_csv,
)
from tests.importers.test_layouts import with_response_sets

TICKS = {
    "Argo": [1, 0, 1, 1, 0, 0, 1, 0],
    "Bay Life": [0, 0, 1, 0, 1, 0, 0, 0],
    "Cove": [1, 1, 0, 0, 1, 0, 0, 0],
}
MAGS = {f"Mag: {title}": ticks for title, ticks in TICKS.items()}
LISTS = [[title for title in TICKS if TICKS[title][row]] for row in range(8)]
WEIGHTS = [2.5, 0.5, 1.5, 1.0, 0.75, 0.25, 3.0, 1.25]


def read(columns, **choices):
    return mp.read_survey(pd.DataFrame(columns), **choices)


def readings(survey):
    return {name: reading(survey, name) for name in survey.vehicles}


def grid(question, cells):
    return {f"{question} [{title}]": cells(ticks) for title, ticks in TICKS.items()}


def sav(tmp_path, columns, **labels):
    pyreadstat.write_sav(pd.DataFrame(columns), tmp_path / "s.sav", **labels)
    return tmp_path / "s.sav"


def test_rival_weights_are_asked_about():
    columns = {"wt_mail": [1.5, 0.5, 1, 0, 0, 0, 0, 0], "wt_all": WEIGHTS, **MAGS}
    offered = asked(lambda: read(columns), r"wt_all \(8 rows\) and wt_mail \(3 rows\)")
    assert read(columns, recipe=offered["wt_all"]).weights.tolist() == WEIGHTS


@pytest.mark.parametrize("name", ["Weightvar", "hhwght", "PERSWGT"])
def test_a_weight_is_named_in_the_notes_and_a_code_is_none(name):
    survey = read({"Area_wgt": [1, 2, 3, 4] * 2, name: WEIGHTS, **MAGS})
    assert survey.weights.tolist() == WEIGHTS and f'Weighted by "{name}".' in survey.notes


@pytest.mark.parametrize("width", [255, 256, 504, 505, 1000])
def test_the_spss_weight_after_a_long_string(width, tmp_path):
    path = sav(
        tmp_path,
        {"text": ["x" * width] * 8, "a": range(20, 28), "f": WEIGHTS, "b": range(8), "Mag_A": TICKS["Argo"]},
    )
    data, at, units = bytearray(path.read_bytes()), 176, 0
    while (
        data[at + 24 : at + 32].strip() != b"F"
    ):  # Count the variable records, one for each unit of 8 bytes.
        at, units = at + 32, units + 1
    struct.pack_into("<i", data, 76, units + 1)
    path.write_bytes(data)
    assert mp.read_survey(path, vehicles="Mag_A").weights.tolist() == WEIGHTS


def test_a_declared_not_asked_can_leave_the_base(tmp_path):
    labels = {"a": {0: "No", 1: "Yes", 7: "Not asked", 8: "Lost"}}
    path = sav(
        tmp_path,
        {"a": [1, 7, 0, 8, 1], "id": range(5)},
        column_labels=["Mag: A", "id"],
        variable_value_labels=labels,
        missing_ranges={"a": [7, 8]},
    )
    assert reading(mp.read_survey(path), "Mag: A") == [1, 0, 0, 0, 1]
    assert reading(mp.read_survey(path, recipe={"columns": {"*": {"not_asked_leaves": True}}}), "Mag: A") == [
        1,
        0,
        0,
        1,
    ]


def test_sets_may_share_variables(tmp_path):
    titles = {1: "Argo", 2: "Cove"}
    path = sav(
        tmp_path, {"a": [1, 2, 2], "b": [2, 1, None]}, variable_value_labels={"a": titles, "b": titles}
    )
    survey = mp.read_survey(with_response_sets(path, b"$one=C 10 Read first a\n$any=C 8 Read any a b\n"))
    assert [reading(survey, v.name) for v in survey.media if v.group == "Read any"] == [[1, 1, 0], [1, 1, 1]]


def test_nested_sets_are_not_taken_for_periods(tmp_path):
    titles = dict(enumerate(["Argo", "Cove", "Bay", "Dune", "Elm", "Fir"], 1))
    first, second = np.random.default_rng(1).integers(1, 7, (2, 300))
    path = sav(tmp_path, {"a": first, "b": second}, variable_value_labels={"a": titles, "b": titles})
    survey = mp.read_survey(with_response_sets(path, b"$one=C 10 Read first a\n$any=C 8 Read any a b\n"))
    assert reading(survey, "Read any: Argo") == ((first == 1) | (second == 1)).tolist()


def test_a_scale_labelled_only_at_its_ends(tmp_path):
    path = sav(
        tmp_path,
        {"a": [1, 2, 3, 4, 5]},
        column_labels=["Mag: A"],
        variable_value_labels={"a": {1: "Always", 5: "Never"}},
    )
    assert reading(mp.read_survey(path), "Mag: A") == [1, 0.75, 0.5, 0.25, 0]
    assert reading(read({"Mag: A": ["1 - Never", "2", "3 - Always"]}), "Mag: A") == [0, 0.5, 1]


def test_stata_with_its_tagged_missing_values(tmp_path):
    frame = pd.DataFrame({"age": [30, "a", 41], "m": [1, 2, "b"]})
    pyreadstat.write_dta(
        frame,
        tmp_path / "s.dta",
        column_labels=["Age", "Mag: A"],
        variable_value_labels={"m": {1: "Yes", 2: "No", "b": "Lost"}},
        missing_user_values={"age": ["a"], "m": ["b"]},
    )
    for survey in (
        mp.read_survey(tmp_path / "s.dta"),
        read({"Age": ["30", ".a", "41"], "Mag: A": [1, 0, ".b"]}),
    ):
        assert (answers(survey, "Age"), reading(survey, "Mag: A")) == (["30", None, "41"], [1, 0, 0])
        assert survey.question("Age").values.tolist() == [30, 41]


def test_a_choice_of_encoding(tmp_path):
    rows = [["Télé Été", "Mère"], [1, 0], [0, 1]]
    path = write_csv(tmp_path / "s.csv", rows, encoding="mac_roman")
    offered = asked(lambda: mp.read_survey(path), "Which encoding")
    assert mp.read_survey(path, recipe=offered["Western (Mac)"]).vehicles == rows[0]
    path = write_csv(tmp_path / "s.csv", [["Огонёк"], [1], [0]], encoding="cp1251")
    assert mp.read_survey(path, encoding="windows-1251").vehicles == ["Огонёк"]
    path = sav(tmp_path, {"town": ["Caen", "Orl@ans"], "Mag_A": [1, 0]})
    path.write_bytes(path.read_bytes().replace(b"Orl@", b"Orl\xe9"))
    offered = asked(lambda: mp.read_survey(path), "Which encoding")
    assert answers(mp.read_survey(path, recipe=offered["Western (Windows)"]), "town") == ["Caen", "Orléans"]
    with pytest.raises(mp.InputError, match="no encoding"):
        mp.read_survey(path, encoding="klingon")


def test_error_cells_count_as_they_do_in_text(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "Owns car", "Mag: A"], [1, 1, 1], [2, "#N/A", "#REF!"], [3, 0, 0], [4, 1, 1]):
        book.active.append(row)
    book.save(tmp_path / "s.xlsx")
    twin = mp.read_survey(write_csv(tmp_path / "s.csv", book.active.values))
    assert mp.read_survey(tmp_path / "s.xlsx").notes == twin.notes


def test_a_split_sample_is_asked_about_and_ascribed_by_sex():
    sex = np.resize(["Female", "Male"], 40)
    half, women = np.arange(40) < 20, (sex == "Female") * 1.0
    columns = {
        "Sex": sex,
        "Mag: A": np.where(half, women, np.nan),
        "Mag: B": np.where(half, 1 - women, np.nan),
    }
    columns |= {name: np.where(half, np.nan, np.arange(40) % 5 == 0) for name in ("TV: C", "TV: D")}
    offered = asked(lambda: read(columns), '"Mag: A", row 21, is blank.*screened out')
    survey = read(columns, recipe=offered["Not asked: ascribe answers"])
    assert (reading(survey, "Mag: A"), audience(survey, "TV: C")) == (women.tolist(), 0.2)
    assert audience(read(columns, recipe=offered["Screened out"]), "Mag: A") == 0.25


def test_screened_blocks_are_no_split_sample():
    rng = np.random.default_rng(0)
    screens = rng.random((3, 300)) < 0.6
    columns = {
        f"TV: {b}{n}x": np.where(screens[b], rng.integers(0, 2, 300), np.nan)
        for b in range(3)
        for n in range(3)
    }
    assert len(read(columns).vehicles) == 9


def test_awareness_is_not_reading_and_two_kinds_of_reading_are_asked_about():
    known = grid("Which of these do you know?", lambda _: [1] * 7 + [0])
    survey = read(known | grid("Which of these did you read?", list))
    assert readings(survey) == TICKS and "Argo" not in [question.name for question in survey.questions]
    columns = grid("Which have you ever read?", lambda _: [1] * 7 + [0]) | grid(
        "Which did you read last week?", list
    )
    offered = asked(lambda: read(columns), "Which of them measures reading")
    assert readings(read(columns, recipe=offered["Which did you read last week?"])) == TICKS


def test_the_order_of_display_and_previews_are_not_answers(tmp_path):
    rows = [["Status", "Magazines read", "Magazines shown"]]
    rows += [["IP Address", ",".join(own), "|".join(np.roll(list(TICKS), n))] for n, own in enumerate(LISTS)]
    survey = mp.read_survey(write_csv(tmp_path / "s.csv", [*rows, ["Survey Preview", "Argo", rows[1][2]]]))
    assert readings(survey) == TICKS


def test_a_grid_of_forms_gives_a_vehicle_for_each_title_and_form():
    survey = read(
        grid(
            "How have you read each magazine?",
            lambda ticks: [("App", "Print, App")[t] for t in ticks[:6]] + ["Print", ""],
        )
    )
    assert reading(survey, "Argo (Print)") == [1, 0, 1, 1, 0, 0, 1, 0] and len(survey.vehicles) == 6


@pytest.mark.parametrize(
    "names",
    [
        ("Paper read 1", "Paper read 2"),
        ("Papers: 1st mention", "Papers: 2nd mention"),
        ("First paper mentioned", "Other papers mentioned"),
    ],
)
def test_mentions_are_combined(names):
    assert (
        readings(read({name: [[*own, "", ""][at] for own in LISTS] for at, name in enumerate(names)}))
        == TICKS
    )


def test_option_codes_between_spaces():
    assert readings(
        read(
            {
                "papers_read": [
                    " ".join(t.lower().replace(" ", "_") for t in own) for own in [*LISTS, ["Bay Life"]]
                ]
            }
        )
    ) == {title: [*ticks, title == "Bay Life"] for title, ticks in TICKS.items()}


def test_the_one_title_read_most_is_the_vehicles_beside_other_categories(tmp_path):
    labels = {"a": {1: "Left", 2: "Right", 3: "Centre"}, "b": {1: "Argo", 2: "Cove", 3: "None"}}
    path = sav(
        tmp_path,
        {"a": [1, 2, 3, 1], "b": [1, 3, 2, 1]},
        column_labels=["Party", "Paper read most"],
        variable_value_labels=labels,
    )
    as_titles = {
        "vehicles": ["Paper read most"],
        "recipe": {"columns": {"Paper read most": {"role": "titles"}}},
    }
    for survey in (mp.read_survey(path), mp.read_survey(path, **as_titles)):
        assert readings(survey) == {"Argo": [1, 0, 0, 1], "Cove": [0, 0, 1, 0]}
        assert survey.question("Party").labels == ("Left", "Right", "Centre")


def test_a_table_of_results_is_refused():
    for first in ({"Year": [2024, 2025, 2026]}, {"Group": ["Men", "Women", "Under 35"]}):
        asked(lambda first=first: read({**first, "Argo": ["12%", "14%", "15%"]}), "table of results")


def test_giving_every_answer_a_yes_or_a_no_settles_a_scale():
    recipe = {"columns": {"Mag: A": {"answers": {"1": 0, "2": 0, "3": 1}}}}
    assert reading(read({"Mag: A": [1, 2, 3, 3]}, recipe=recipe), "Mag: A") == [0, 0, 1, 1]


def test_recent_reading():
    scale = [
        "Past 12 months",
        "Never",
        "Past 7 days",
        "Yesterday",
        "Past 4 weeks",
        "Longer ago",
        "Don't know",
        "",
    ]
    columns = grid("When did you last read it?", lambda _: scale)
    offered = asked(lambda: read(columns), "within the issue period")
    assert list(offered)[:3] == ['Up to "Yesterday"', 'Up to "Past 7 days"', 'Up to "Past 4 weeks"']
    assert readings(read(columns, recipe=offered['Up to "Past 4 weeks"'])) == {
        t: [0, 0, 1, 1, 1, 0, 0, 0] for t in TICKS
    }


def test_amounts_are_asked_about_once_and_become_volumes():
    columns = {"id": [1, 1, 2, 2, 3], "site": ["a", "b", "a", "b", "a"], "Dauer": [0, 2, 99, 0, 640]}
    offered = asked(lambda: read(columns), "What do the amounts mean")
    survey = read(columns, recipe=offered["Visits, minutes or the like"])
    assert [vehicle.readership.volumes.tolist() for vehicle in survey.media] == [[0, 99, 640], [2, 0, 0]]


def test_rows_of_questions_and_answers():
    wide = pd.DataFrame({"id": range(8), "Sex": ["Female", "Male"] * 4, **MAGS})
    survey = read(wide.melt("id", var_name="question", value_name="answer"))
    assert (readings(survey), answers(survey, "Sex")) == (MAGS, wide["Sex"].tolist())


def test_unfinished_interviews_are_asked_about():
    columns = {"Status": ["Complete"] * 6 + ["Quota full", "Screened out"], **MAGS}
    offered = asked(lambda: read(columns), "2 rows with Quota full and Screened out")
    assert [read(columns, recipe=answer).respondents for answer in offered.values()] == [6, 8]


def test_a_1_whose_label_negates_that_of_0_is_asked_about(tmp_path):
    labels = {"a": {0: "Lest", 1: "Ikke lest"}}
    path = sav(tmp_path, {"a": [0, 1, 1]}, column_labels=["Mag: A"], variable_value_labels=labels)
    offered = asked(lambda: mp.read_survey(path), "is yes")
    assert reading(mp.read_survey(path, recipe=offered["Lest is yes, Ikke lest is no"]), "Mag: A") == [
        1,
        0,
        0,
    ]


def general_survey(size=60, width=300):
    """Questions on all kinds of scales, with three about media among them."""
    rng = np.random.default_rng(4)
    scales = [(0, 2), (1, 3), (1, 6), (0, 5), (1, 8), (0, 11)]
    frame = pd.DataFrame({f"V{n}": rng.integers(*scales[n % 6], size) for n in range(width - 3)})
    for at, title in enumerate(TICKS):
        frame.insert(width // 2 + at, f"M{at} {title} last week", np.resize(TICKS[title], size))
    return frame


def test_a_general_survey_proposes_nothing_and_asks_about_no_other_column():
    frame = general_survey()
    with pytest.raises(mp.InputError, match=r"^No column was recognised as a vehicle[^\n]*$"):
        read(frame)
    survey = read(frame, vehicles="*last week")
    assert (len(survey.vehicles), len(survey.questions), outcomes(survey)) == (3, 297, [])


def test_prefixed_titles_among_many_questions_and_lookalikes():
    titles = {"Home: Argo": TICKS["Argo"], "Home: Cove": TICKS["Cove"], "TV: News": TICKS["Bay Life"]}
    others = {"Seen ad": TICKS["Argo"], "bodyweight": [60.5 + 5 * n for n in range(8)]}
    for frame in (general_survey(8, 60), pd.DataFrame(others)):
        survey = read(frame.assign(**titles))
        assert (readings(survey), set(survey.weights)) == (titles, {1})


def test_afrobarometer_gives_its_four_media_questions():
    survey = mp.read_survey(real_data("afrobarometer_tunisia.sav"))
    assert [name[:4] for name in survey.vehicles] == ["Q13a", "Q13b", "Q13c", "Q13d"]
    daily = [
        np.average(np.equal(reading(survey, name), 1), weights=survey.weights) for name in survey.vehicles
    ]
    assert daily == pytest.approx([0.32444, 0.78967, 0.09439, 0.22975], abs=5e-6)


def test_a_row_is_left_out_by_its_text_in_the_next_wave():
    frame = pd.DataFrame({"id": list("abcdefgh"), **MAGS})
    first = read(frame, recipe={"rows": {2: "ignore"}})
    assert reading(first, "Mag: Cove") == [1, 0, 0, 1, 0, 0, 0]
    assert read(frame[::-1], recipe=first).respondents == 7
    assert read(frame.assign(id=list("stuvwxyz")), recipe=first).respondents == 8


def test_an_answer_is_added_to_an_earlier_recipe():
    earlier, coded = read(MAGS), {**MAGS, "Mag: Cove": [1, 0, 0, 0, 0, 0, 1, "?!"]}
    with pytest.raises(mp.InputError) as raised:
        read(coded, recipe=earlier)
    pasted = eval(str(raised.value).partition("  Yes: recipe=")[2].splitlines()[0], {"earlier": earlier})
    assert reading(read(coded, recipe=pasted), "Mag: Cove")[-1] == 1


def unknown_cells(rng, size):
    kinds = (
        lambda: rng.integers(0, 2, size),
        lambda: rng.integers(1, 6, size),
        lambda: rng.uniform(0, 900, size).round(2),
        lambda: rng.choice(["plim", "vorn", "quax", ""], size),
        lambda: [f"{n}%" for n in rng.integers(0, 99, size)],
    )
    return list(kinds[rng.integers(len(kinds))]())


@pytest.mark.parametrize("seed", range(60))
def test_an_unknown_part_changes_nothing_and_is_listed_or_is_asked_about(seed, tmp_path):
    rng = np.random.default_rng(seed)
    rows = rows_of(
        pd.DataFrame({"id": range(101, 109), "weight": WEIGHTS, "Sex": ["Female", "Male"] * 4, **MAGS})
    )
    if seed % 3 == 0:
        at = rng.integers(7)
        rows = [
            [*row[:at], cell, *row[at:]]
            for row, cell in zip(rows, ["Zorb", *unknown_cells(rng, 8)], strict=True)
        ]
    else:
        at = 0 if seed % 3 == 1 else rng.integers(1, 10)
        rows.insert(at, ["Zorb frell nim", *unknown_cells(rng, rng.integers(2))])
    try:
        survey = mp.read_survey(write_csv(tmp_path / "s.csv", rows))
    except mp.InputError as error:
        assert "recipe=" in str(error)
        return
    assert (readings(survey), survey.weights.tolist()) == (MAGS, WEIGHTS)
    listed = " ".join([*survey.notes, *(question.name for question in survey.questions)])
    assert "Zorb" in listed or f"1 row ({at + 1})" in listed


FAULTS = [
    {"vikt": [weight * 900.5 for weight in WEIGHTS]},
    {"is_test": [0] * 7 + [1]},
    {f"{asked}: {title}": ticks for asked in ("Ever read", "Read today") for title, ticks in TICKS.items()},
    {"Mag: Argo": [1, 2] * 4, "Mag: Bay Life": [2, 2, 2, 1] * 2, "Mag: Cove": [2, 1] * 4},
    {"TV: A": [1, 2, 3, 4, 5, 1, 2, 3], "TV: B": [5, 4, 3, 2, 1, 1, 1, 1]},
    {"Radio: A": [1, 0, 1, 0, 'it"s so', 0, 1, 0]},
    {"Web: A": [0, 120, 3, 0, 45, 800, 0, 1], "Web: B": [0, 0, 2, 1, 0, 0, 7, 0]},
    {"weight": [1, 2, "", 1.5, 1, 1, 0.5, 1]},
    {"wt_one": WEIGHTS, "wt_two": WEIGHTS[::-1]},
    {"Children": ["0", "02-Okt", "3-4", "0"] * 2},
    {"Income": ["25.000", "31.500"] * 4},
    {"Podcasts": ["One, Two", "Three"] * 4},
    grid(
        "When did you last see it on TV or read it?",
        lambda _: ["Yesterday", "Last week", "Last year", "Never"] * 2,
    ),
]


@pytest.mark.parametrize("seed", range(30))
def test_every_printed_answer_works_when_pasted(seed):
    rng, columns = np.random.default_rng(seed), dict(MAGS)
    for fault in {seed % len(FAULTS), *rng.choice(len(FAULTS), seed // len(FAULTS)).tolist()}:
        columns |= FAULTS[fault]
    assert assert_remedies_work(lambda recipe: read(columns, recipe=recipe)) > 0
