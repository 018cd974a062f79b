"""Files with several rows for each respondent. The data is simulated."""

import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from tests.importers.files import asked, reading
from tests.importers.test_guesses import ROWS, named
from tests.importers.test_nets_and_scales import OTHER, TICKS, reader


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


@pytest.mark.parametrize(("home", "member"), [("Household ID", "Member No"), ("Home", "Person")])
def test_a_household_and_a_member_number_are_one_id(home, member):
    person = ROWS // 4
    people = {home: person // 3, member: 1 + person % 3, "Weight": 1 + person / 75}
    survey = reader(people | {"Channel": np.resize(list(TICKS), 300), "Minutes viewed": OTHER * 45})()
    assert reading(survey, "Cove") == OTHER[1::4].tolist()


def test_a_flag_called_member_is_no_id():
    survey = reader({"Age": 20 + ROWS % 50, "Member": OTHER, **named("Mag: {}")})()
    assert survey.question("Member").answers == ("No", "Yes")


def test_an_answer_beside_an_amount_is_not_dropped():
    read = reader({"id": ROWS // 4, "Title": np.resize(list(TICKS), 300), "Visits": ROWS % 5, "Read": OTHER})
    survey = read(asked(read, "its heading may count")["Not vehicles"])
    assert reading(survey, "Argo") == OTHER[::4].tolist()
