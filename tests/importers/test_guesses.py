"""Columns that only their answers suggest for vehicles, and those that are missed. The data is simulated."""

import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work, rows_of, write_workbook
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
        (named("Mag: {}"), {"Mag: Please select No here": OTHER}),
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


def test_each_block_of_codes_is_asked_about():
    titles = {f"Q7_{n}": ticks for n, ticks in enumerate(TICKS.values(), 1)}
    found = answered(
        reader(titles | {"Q8_1": OTHER, "Q8_2": HALF}),
        lambda text: "They are vehicles" if text.startswith('Column "Q7') else "Not vehicles",
    )
    assert found == pytest.approx(dict(zip(titles, SHARES, strict=True)))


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
