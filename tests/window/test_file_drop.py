import json

from tests.processes import with_real_pointer


def test_a_survey_a_rate_card_and_a_plan_are_dragged_in_from_another_program():
    arrived = json.loads(with_real_pointer("tests.window.file_drop_session").splitlines()[-1])
    assert arrived == ["Enquête 1", 60, [900, 700], 3]
