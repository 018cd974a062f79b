"""Columns that only their answers suggest for vehicles, and those that are missed. The data is simulated."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, reading, rows_of, write_csv, write_workbook
from tests.importers.test_nets_and_scales import OTHER, TICKS, answered, reader

ROWS = np.arange(300)
SHARES = [ticks.mean() for ticks in TICKS.values()]
HALF = ROWS % 2


def named(pattern, ticks=TICKS):
    return {pattern.format(title): column for title, column in ticks.items()}


@pytest.mark.parametrize(
    ("titles", "others"),
    [
        (named("Watched {} last week"), {"Household owns a TV": OTHER}),
        (named("reads {} weekly"), {"household has: radio": OTHER}),
        (named("LpA {}"), {"Haushaltsführend": OTHER}),
        (named("{} (i går)"), {"Sommarstuga": OTHER}),
        (
            dict(zip(["Argo Sport", "Cove", "La Bay", "Dune"], TICKS.values(), strict=True)),
            {"Responsabile acquisti": HALF},
        ),
        (named("p_{}"), {"p_internet_access": OTHER}),
        (TICKS, {"Possui TV por assinatura?": OTHER}),
        (named("Mag: {}"), {"Colour TV": OTHER}),
        (named("Mag: {}"), {"Mag: Some other weekly": OTHER}),
        (named("Q1. Channels watched - {}"), named("Q2. Where watched - {}", {"Home": OTHER, "Work": HALF})),
    ],
)
def test_a_column_that_is_unlike_the_titles_is_asked_about(titles, others):
    read = reader(others | titles)
    offered = asked(read, next(iter(others)))
    survey = read(offered["Not vehicles"])
    assert (survey.vehicles, mp.audiences(survey).tolist()) == (list(titles), pytest.approx(SHARES))
    assert read(next(iter(offered.values()))).vehicles == [*others, *titles]
    assert_remedies_work(read)


@pytest.mark.parametrize(
    "titles",
    [
        ["The Argo", "The Cove", "The Bay", "Daily Dune"],
        ["BBC Argo", "BBC Cove", "BBC Bay", "Dune"],
        ["Happy Days", "Cove", "Bay Radio", "Dune"],
    ],
)
def test_titles_that_merely_differ_are_not_asked_about(titles):
    assert reader(dict(zip(titles, TICKS.values(), strict=True)))().vehicles == titles


def test_guesses_are_confirmed_where_no_name_in_the_file_is_known():
    people = {"Kön": np.resize(["Man", "Kvinna"], 300), "Ålder": 20 + ROWS % 50}
    read = reader(people | TICKS | {"Övriga": OTHER})
    offered = asked(read, "Are these all vehicles: Argo, Cove, Bay, Dune and Övriga")
    assert read(offered["All but Övriga"]).vehicles == list(TICKS)
    assert_remedies_work(read)


def test_whole_blocks_are_offered_and_their_none_is_asked_about():
    ticks = {"Record": OTHER, "Radio 538": HALF, "Bay": TICKS["Bay"]}
    ticks["Nenhum"] = 1 - np.max(list(ticks.values()), axis=0)
    words = {title: np.where(column, "Assisti", "Não assisti") for title, column in ticks.items()}
    read = reader(named("Quais canais você assistiu ontem? [{}]", words))
    steps = {
        "No column": "Take Record, Radio 538, Bay and Nenhum",
        "is yes": "Assisti is yes, Não assisti is no",
    }
    found = answered(read, lambda text: next((steps[key] for key in steps if key in text), "Set it aside"))
    assert found == pytest.approx({title: ticks[title].mean() for title in ("Record", "Radio 538", "Bay")})


def test_columns_that_begin_as_a_vehicle_does_are_vehicles():
    ticks = {"Radio Times": OTHER} | TICKS
    words = {
        title: np.where(column, "Past 7 days", "Not in past 12 months") for title, column in ticks.items()
    }
    found = answered(reader(named("When did you last read {}?", words)), lambda _: 'Only "Past 7 days"')
    assert list(found.values()) == pytest.approx([OTHER.mean(), *SHARES])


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


def test_a_diary_of_amounts_counts_the_days():
    rows = [(1, "Argo", "Mon", 16), (1, "Argo", "Tue", 3), (2, "Argo", "Mon", 0), (2, "Cove", "Tue", 40)]
    survey = mp.read_survey(pd.DataFrame(rows, columns=["Serial", "Station", "Day", "Quarter hours"]))
    assert (reading(survey, "Argo"), reading(survey, "Cove")) == ([1, 0], [0, 0.5])


def test_many_repeated_ids_are_offered_as_a_row_for_each_vehicle():
    rows = [
        (row, 20 + row % 50, title, device, 3 + row % 40, 100 + 7 * row + len(device), 50 + row * len(title))
        for title, ticks in TICKS.items()
        for device in ("mobile", "desktop")
        for row in np.flatnonzero(ticks)
    ]
    columns = ["panelist_id", "age", "domain", "device", "visits", "seconds", "bytes"]
    read = reader(pd.DataFrame(rows, columns=columns))
    survey = read(asked(read, "repeated")["Each domain is a vehicle"])
    base = np.any(list(TICKS.values()), axis=0)
    assert reading(survey, "Cove") == TICKS["Cove"][base].tolist()


def test_an_agency_table_of_counts_over_percentages(tmp_path):
    rows = [["", "Total", "Men"], ["Unweighted base", 1040, 470], ["Weighted base", 1000, 490]]
    for title, count in zip(TICKS, (680, 610, 440, 190), strict=True):
        rows += [[title, count, count // 2], ["", f"{count // 10}%", f"{count // 10}%"]]
    found = answered(reader(write_csv(tmp_path / "s.csv", rows)), lambda _: "The audience is Total")
    assert found == pytest.approx(dict(zip(TICKS, (0.68, 0.61, 0.44, 0.19), strict=True)))


@pytest.mark.parametrize(
    "heading",
    ["Which supermarkets have you shopped at while listening? [{}]", "T_{0}. Do you trust news from {0}"],
)
def test_a_question_about_more_than_reading_is_asked_about(heading):
    titles = named("U_{0}. Did you read news from {0}")
    others = named(heading, {"Elm": OTHER, "Fir": HALF})
    read = reader(titles | others)
    assert read(asked(read, "may not be about reading")["Not vehicles"]).vehicles == list(titles)


def test_the_neighbour_of_a_none_in_unknown_words_can_be_set_aside_with_it():
    ticks = TICKS | {"Lainnya": OTHER}
    read = reader(named("Read_{}", ticks | {"Tidak tahu": 1 - np.max(list(ticks.values()), axis=0)}))
    offered = asked(read, 'may stand for "other": check "Read_Lainnya"')
    assert read(offered["Set aside Read_Lainnya too"]).vehicles == list(named("Read_{}"))


def test_one_measure_of_every_site_is_offered():
    sites = TICKS | {"Elm": OTHER}
    amounts = {"visits": 1 + ROWS % 90, "minutes": 40 + ROWS}
    read = reader({f"{site}.example_{m}": sites[site] * amounts[m] for site in sites for m in amounts})
    survey = read(next(iter(asked(read, "No column was recognised").values())))
    assert survey.vehicles == [f"{site}.example_visits" for site in sites]
    assert survey.media[-1].readership.volumes.tolist() == (OTHER * amounts["visits"]).tolist()


def test_a_weight_of_something_else_in_the_hundreds_is_asked_about():
    read = reader({"Average herd weight": 450 + ROWS, **TICKS})
    assert set(read(asked(read, "Which is the weight")["No weight"]).weights) == {1}


def test_those_who_refused_consent_are_asked_about():
    agreed = ROWS % 10 > 0
    cells = {title: np.where(agreed, ticks, np.nan) for title, ticks in TICKS.items()}
    people = {"Consent given": np.where(agreed, "Yes", "No"), "Sex": np.where(agreed, "Male", "")}
    read = reader(people | named("TV: {}", cells))
    assert read(asked(read, "Consent given")["Leave them out"]).respondents == 270


@pytest.mark.parametrize("day", ["Day", "Ukedag"])
def test_a_diary_with_a_column_for_each_title_counts_the_days(day):
    days = {"Respondent": ROWS // 5, day: np.resize(["Mon", "Tue", "Wed", "Thu", "Fri"], 300)}
    read = reader(days | named("Listened: {}"))
    survey = read(asked(read, "repeated")[f"Each {day} is a period of a diary"])
    assert reading(survey, "Listened: Bay") == pytest.approx(TICKS["Bay"].reshape(60, 5).mean(axis=1))


def test_an_unknown_id_is_known_by_the_answers_that_stay_with_it():
    people = {"panelista": ROWS // 4, "eta": 20 + ROWS // 4 % 50, "peso": 0.5 + ROWS // 4 / 75}
    read = reader(people | {"emittente": np.resize(list(TICKS), 300), "visto": OTHER})
    survey = read(asked(read, "repeated")["Each emittente is a vehicle"])
    assert reading(survey, "Cove") == OTHER[1::4].tolist()


def test_a_grid_with_a_column_for_yes_and_one_for_no():
    cells = {}
    for title, ticks in TICKS.items():
        cells |= {f"{title} - Yes": np.where(ticks, "Yes", ""), f"{title} - No": np.where(ticks, "", "No")}
    survey = reader({("Did you read these papers?", option): own for option, own in cells.items()})()
    assert (survey.vehicles, mp.audiences(survey).tolist()) == (list(TICKS), pytest.approx(SHARES))


def test_each_block_of_codes_is_asked_about():
    titles = {f"Q7_{n}": ticks for n, ticks in enumerate(TICKS.values(), 1)}
    found = answered(
        reader(titles | {"Q8_1": OTHER, "Q8_2": HALF}),
        lambda text: "They are vehicles" if text.startswith('Column "Q7') else "Not vehicles",
    )
    assert found == pytest.approx(dict(zip(titles, SHARES, strict=True)))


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


@pytest.mark.parametrize(
    "row", [lambda code, label: [code, label], lambda code, label: ["", f"[{code}]", label]]
)
def test_codes_are_named_from_a_codebook(tmp_path, row):
    options = TICKS | {"Other": OTHER}
    frame = pd.DataFrame({f"Q5r{n}": ticks for n, ticks in enumerate(options.values(), 1)})
    codebook = [["Q5: Which did you watch?"], *map(row, frame.columns, options)]
    read = reader(write_workbook(tmp_path / "s.xlsx", Datamap=codebook, Data=rows_of(frame)))
    survey = read(asked(read, 'another sheet explains: "Argo"')["Yes, named as in the codebook"])
    assert (survey.vehicles, mp.audiences(survey).tolist()) == (list(TICKS), pytest.approx(SHARES))
    assert read(survey).vehicles == list(TICKS)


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


def test_a_household_and_a_member_number_are_one_id():
    person = ROWS // 4
    people = {"Household ID": person // 3, "Member No": 1 + person % 3, "Weight": 1 + person / 75}
    survey = reader(people | {"Channel": np.resize(list(TICKS), 300), "Minutes viewed": OTHER * 45})()
    assert reading(survey, "Cove") == OTHER[1::4].tolist()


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
