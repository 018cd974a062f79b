"""What an answer must not lose, and volume steps checked against each other. All the prices are made up."""

import pytest
from pytest import approx

from tests.importers.files import asked, assert_remedies_work
from tests.importers.test_rate_questions import read  # noqa: F401

CARD = "Title,Page\nArgo,800\n"
BLOCKS = "Argo\nFour color,Open,3x\nPage,800,720\nHalf page,500,450\n{},Open,3x\nPage,600,540"


@pytest.mark.parametrize(
    ("text", "rows", "currency"),
    [
        (CARD + "All prices in US dollars. Subject to 30 days notice.", [3], "$"),
        (CARD + "Precios en euros. IVA no incluido.", [3], "€"),
        ("Cennik 2027 (ceny netto w PLN)\n" + CARD, [1], "PLN"),
        ("Late copy costs $50\nPrices in euros\n" + CARD, [1], "€"),
        (CARD + "Prices in US dollars\nCove,400", [3, 4], ""),
        ("Title,Gross (€),Net\nArgo,1000,800", [], "€"),
    ],
)
def test_currency_outlasts_what_is_set_aside(read, text, rows, currency):  # noqa: F811
    assert read(text, mapping={"rows": dict.fromkeys(rows, "ignore")}).card.currency == currency


@pytest.mark.parametrize(
    ("heading", "texts", "currency"),
    [
        ("Colour (Rs/sq cm)", {}, "Rs"),
        ("B/W (Rs. per sq. cm)", {}, "Rs"),
        ("Rate Rs. per sq cm", {}, "Rs"),
        ("Rate (PLN per mm)", {}, "PLN"),
        ("Rate CHF/mm", {}, "CHF"),
        ("Rate (KSh/sec)", {"KSh": "currency"}, "KSh"),
        ("Rate (Fr/Sa)", {}, ""),
    ],
)
def test_currency_of_a_price_by_size(read, heading, texts, currency):  # noqa: F811
    rates = read(f"Title,{heading}\nArgo,40", mapping={"texts": {heading: "x 20", **texts}})
    assert (rates.card.currency, rates.prices) == (currency, {"Argo": 800})


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (CARD + "Agency commission 15%. No charge for bleed.", "Row 3"),
        (CARD + '"Agency commission 15%, no charge for bleed"', "Row 3"),
        (CARD + "Rates are net. Discount 10% for charities.", "Row 3"),
        (CARD + "Total circulation 500. Covers cost 20% more.", "Row 3"),
        (CARD + "Covers cost double. Rates are subject to agency commission 15%", "Row 3"),
        ("Title,Page\nArgo,8\nAll prices in £000. Covers cost double.", "Row 3"),
        ("Title,1x,6x Ex GST,6x Inc GST\nArgo,1000,900,990", "two volume discounts"),
        ('Title,Page,Volume discount\nArgo,800,"3: 5%, 3: 10%"', "two volume discounts"),
        ("Title,1x,3x,6x\nArgo,1000,900,950", "D2.*dearer"),
        ("Title,1x,3x,6x\nArgo,1000,900,1000", "D2.*dearer"),
        ("Title,Page,3+,6+\nArgo,800,10%,5%", "D2.*dearer"),
        ("Title,Insertions,Price\nArgo,1x,1000\nArgo,3x,900\nArgo,3x,800", "two different prices"),
        ("Title,Insertions,Price\nArgo,1x,1000\nArgo,3x,800\nArgo,6x,900", "two different prices"),
    ],
)
def test_is_asked_and_can_be_settled(read, text, question):  # noqa: F811
    asked(lambda: read(text), question)
    assert_remedies_work(lambda mapping: read(text, mapping=mapping))


def test_dearer_step_in_a_note(read):  # noqa: F811
    text = CARD + '"10% from 3, 5% from 6"'
    answers = asked(lambda: read(text, mapping={"rows": {3: "volume"}}), "dearer")
    assert len(read(text, mapping=answers["Yes, as it stands"]).card.rates[0].volume) == 2


@pytest.mark.parametrize("block", ["Black & white", "Mono"])
@pytest.mark.parametrize("mapping", [{"title": "Argo"}, {"rows": {5: "section"}}])
def test_block_that_repeats_the_header(read, block, mapping):  # noqa: F811
    first, _, last = rates = read(BLOCKS.format(block), mapping=mapping).card.rates
    assert "Four color" in first.unit and block in last.unit and last.price == 600
    assert [step.discount for rate in rates for step in rate.volume] == approx([0.1] * 3)


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("Spot 1600-1900", "Spot 1600-1900"),
        ("Spot 2000 to 2400 2027", "Spot 2000 to 2400"),
        ("Spot 2000-2030", "Spot 2000-2030"),
        ("Spot 1930", "Spot 1930"),
        ("Spot 2025-2030", "Spot"),
    ],
)
def test_hours_are_no_year(read, heading, unit):  # noqa: F811
    assert (
        read(f"Title,{heading}\nArgo,800", mapping={"texts": {heading: "ignore"}}).card.rates[0].unit == unit
    )
