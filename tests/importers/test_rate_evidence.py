"""Columns and notes that their figures explain better than their words. All the prices are made up."""

import pytest

from mediaplanner.importers.rates.tiers import written_steps
from tests.importers.files import asked, assert_remedies_work
from tests.importers.test_rate_questions import read  # noqa: F401


@pytest.mark.parametrize(
    ("heading", "base", "figure", "given"),
    [
        ('Coef. 60"', 1850, 2, {}),
        ('Coef. 60"', 80, 2, {}),
        ("Price 60s", 1850, 1.5, {}),
        ('Coef. 15"', 1850, 0.5, {"columns": {"Price 30s": "price", 'Coef. 15"': "price"}}),
    ],
)
def test_tiny_prices_may_multiply_another(read, heading, base, figure, given):  # noqa: F811
    text = f"Title\tPrice 30s\t{heading}\nArgo\t{base}\t{figure}\nCove\t{base}\t{figure}"
    answers = asked(lambda: read(text, mapping=given), "tiny fraction")
    for label, price in {
        'The price is "Price 30s" times this': base * figure,
        "Yes, as it stands": figure,
    }.items():
        card = read(text, mapping={"texts": {heading: "ignore"}} | answers[label]).card
        assert {rate.price for rate in card.rates} == {base, price}
    assert_remedies_work(lambda mapping: read(text, mapping=mapping), given)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Malstaffel 2027: ab 3 Anzeigen 3 %, ab 6 Anzeigen 5 %", [(3, 0.03), (6, 0.05)]),
        ("2,5 % dès 3 parutions, 10 % dès 6", [(3, 0.025), (6, 0.1)]),
        ("3-5 ads 5%, more than 5 ads 10%", [(3, 0.05), (6, 0.1)]),
        ("bis 3 Anzeigen 3 %, bis 6 Anzeigen 5 %", []),
        ("ab 300 € 3 %, ab 600 € 5 %", []),
        ("Seite 2 plus 20 %, Seite 3 plus 10 %", []),
        ("ab 3 Anzeigen 3 %, ab 6 Anzeigen", []),
    ],
)
def test_a_rising_series_in_any_words(text, steps):
    assert [(step.insertions, step.discount) for step in written_steps(text)] == steps


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Title;Price;Wiederholung\nArgo;800;3x 5%, 6x 10%", "It is a volume discount"),
        ("Title;Price;Toisto\nArgo;800;3 kertaa 5%, 6 kertaa 10%", "It is a volume discount"),
        ("Title;Price;Staffel\nArgo;800;ab 3 Mal 5%, ab 6 Mal 10%", "It counts insertions"),
        ("Title;Price\nArgo;800\n\nab 3 Mal 5 %, ab 6 Mal 10 %", "It is a volume discount on every price"),
    ],
)
def test_a_series_is_offered_as_a_volume_discount(read, text, answer):  # noqa: F811
    clean = read("Title;Price;Volume discount\nArgo;800;3: 5%, 6: 10%").card
    assert read(text, mapping=asked(lambda: read(text), "10 ?%")[answer]).card.rates == clean.rates


def test_the_unit_of_a_cpm_is_not_asked_to_be_an_insertion(read):  # noqa: F811
    card = read("Site,Ad unit,Desktop CPM\nArgo,Leaderboard,14\nCove,Big box,9").card
    assert [rate.price for rate in card.rates] == [14, 9]


def test_an_add_on_is_not_proposed_beside_dearer_sums(read):  # noqa: F811
    text = "Title;Weekday;Colour (add)\nArgo;$18,400;$3,500\nCove;$9,900;$1,800"
    asked(lambda: read(text), r'What is C2 \("\$3,500"\)')
    card = read(text, mapping={"columns": {"Colour (add)": "ignore"}, "texts": {"Weekday": "ignore"}}).card
    assert [rate.price for rate in card.rates] == [18400, 9900]
