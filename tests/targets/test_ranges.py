"""A range as the rule tree shows it."""

import pandas as pd
import pytest

import mediaplanner as mp

SURVEY = mp.read_survey(pd.DataFrame({"Age": [24, 25, 40, 54, 55], "Vogue": [1, 1, 0, 0, 1]}))


@pytest.mark.parametrize("rule", ["Age 25-54", "[Age] 25 - 54", "Age 25–54", "age 25 TO 54"])
def test_both_ends_are_in(rule):
    assert mp.audiences(SURVEY, rule)["Vogue"] == pytest.approx(1 / 3)


def test_two_numbers_alone_are_no_range():
    with pytest.raises(mp.InputError, match="between 25 and 54"):
        mp.audiences(SURVEY, "Age 25 54")
