"""Several prices for one unit under a header of two rows."""

import pytest

from tests.importers.files import asked
from tests.importers.test_rate_questions import read  # noqa: F401


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            ",Page,,Spread,\nTitle,Ratecard,Agency rate,Ratecard,Agency rate\nArgo,900,500,1800,1000",
            "Page Agency rate",
        ),
        (",Page,,Spread,\nTitle,Standard,Agreed,Standard,Agreed\nArgo,900,500,1800,1000", "Page Agreed"),
        (
            ",List rate,,Agency rate,\nTitle,Page,Spread,Page,Spread\nArgo,900,1800,500,1000",
            "Agency rate Page",
        ),
    ],
)
def test_two_prices_for_one_unit_are_asked_about(read, text, label):  # noqa: F811
    answers = asked(lambda: read(text), "could each be the price")
    assert {label, "Each is a unit"} <= answers.keys()


@pytest.mark.parametrize(
    ("lower", "label", "expected"),
    [
        ("Ratecard,Agency rate", "Page Agency rate", {"Page": 500}),
        ("Ratecard,Agency rate", "Each is a unit", {"Page ratecard": 900, "Page agency": 500}),
        ("Colour,Mono", "", {"Page colour": 900, "Page mono": 500}),
        ("Horizontal,Vertical", "", {"Page horizontal": 900, "Page vertical": 500}),
    ],
)
def test_the_units_under_one_size(read, lower, label, expected):  # noqa: F811
    text = f",Page,,Spread\nTitle,{lower},Rate\nArgo,900,500,1800"
    mapping = asked(lambda: read(text), "could each")[label] if label else None
    assert {rate.unit: rate.price for rate in read(text, mapping=mapping).card.rates} == expected | {
        "Spread": 1800
    }
