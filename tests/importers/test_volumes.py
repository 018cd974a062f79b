import numpy as np
import pandas as pd
import pytest

import mediaplanner as mp
from mediaplanner.domain.medium import Medium

LONG_TAIL = [0, 0, 0, 1, 1, 2, 3, 9, 40, 120, 180, 260, 640, 1900]


def frame(amounts, prefix="Web"):
    return pd.DataFrame({f"{prefix}: Argo": amounts, f"{prefix}: Bee": np.minimum(amounts[::-1], 2)})


def test_a_long_tail_is_read_as_volumes_for_the_whole_block():
    survey = mp.read_survey(frame(LONG_TAIL))
    large, small = (vehicle.readership for vehicle in survey.media)
    assert large.volumes.tolist() == LONG_TAIL and small.volumes.max() == 2
    assert large.last_issue.tolist() == [amount > 0 for amount in LONG_TAIL]
    assert survey.media[0].medium is Medium.DIGITAL and "visits" in " ".join(survey.notes)
    assert mp.read_survey(frame(LONG_TAIL), recipe=survey).media[0].readership.volumes.tolist() == LONG_TAIL


@pytest.mark.parametrize(
    "table",
    [
        frame([0, 0, 1, 2, 3, 4, 6, 995, 996, 997, 998, 999]),
        frame([0, 0, 5, 10, 25, 40, 55, 70, 85, 100]),
        frame(list(range(27))),
        frame(LONG_TAIL, "Spend"),
    ],
)
def test_counts_percentages_and_other_amounts_are_never_taken_for_volumes(table):
    try:
        survey = mp.read_survey(table)
    except mp.InputError:
        survey = None
    assert survey is None or all(vehicle.readership.volumes is None for vehicle in survey.media)


def test_a_script_can_say_that_small_counts_are_volumes():
    survey = mp.read_survey(frame([0, 1, 2, 4, 0, 3]), volumes="Web: *")
    assert survey.media[0].readership.volumes.tolist() == [0, 1, 2, 4, 0, 3]


def test_a_duration_for_each_person_and_site_is_a_volume():
    rows = [(1, "argo.example", 1), (1, "bee.example", 501), (2, "bee.example", 2), (3, "argo.example", 7)]
    survey = mp.read_survey(pd.DataFrame(rows, columns=["caseid", "site", "duration"]))
    assert [vehicle.readership.volumes.tolist() for vehicle in survey.media] == [[1, 0, 7], [501, 2, 0]]


@pytest.mark.parametrize(("amounts", "users"), [([0, 40, 230, 9999], 0.5), ([0, 400, 1200, 999], 0.75)])
def test_a_code_far_above_the_amounts_is_no_answer(amounts, users):
    wide = mp.read_survey(pd.DataFrame({"Web: Argo": amounts}), volumes="*")
    rows = {"id": [1, 2, 3, 4] * 2, "Site": ["Argo"] * 4 + ["Bee"] * 4, "Minutes": [*amounts, 1, 2, 3, 4]}
    assert mp.audiences(wide).iloc[0] == mp.audiences(mp.read_survey(pd.DataFrame(rows)))["Argo"] == users
