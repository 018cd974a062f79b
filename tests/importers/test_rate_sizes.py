"""Prices that are not what their figures say: supplements, "M" and high CPMs. All the prices are made up."""

import pytest

from tests.importers.files import asked, assert_remedies_work
from tests.importers.test_rate_questions import read  # noqa: F401


def answered(read, text, question, answer):  # noqa: F811
    assert_remedies_work(lambda mapping: read(text, mapping=mapping))
    return read(text, mapping=asked(lambda: read(text), question)[answer]).card.rates


@pytest.mark.parametrize(
    ("page", "cover", "answer", "prices"),
    [
        ("€4,000", "+€300", "Add it to C2: 4,300.00", [4000, 4300]),
        ("4000", "+300", "Add it to C2: 4,300.00", [4000, 4300]),
        ("4.000 €", "+ 300,50 €", "Add it to C2: 4,300.50", [4000, 4300.5]),
        ("4000", "+20%", "Add it to C2: 4,800.00", [4000, 4800]),
        ("4000", "+6000", "It is the whole price", [4000, 6000]),
        ("4000", "+300", "No price", [4000]),
    ],
)
def test_a_signed_figure_is_added_to_a_price(read, page, cover, answer, prices):  # noqa: F811
    text = f"Title;Size;Rate\nArgo;Page;{page}\nArgo;Back cover;{cover}"
    assert [rate.price for rate in answered(read, text, "C3 .* has a plus sign", answer)] == prices


def test_a_signed_figure_is_added_to_the_price_on_its_left(read):  # noqa: F811
    text = "Title;Page;Back cover\nArgo;4000;+300"
    assert [rate.price for rate in answered(read, text, "plus", "Add it to B2: 4,300.00")] == [4000, 4300]


@pytest.mark.parametrize(("scale", "size"), [("thousands", 1e3), ("millions", 1e6)])
@pytest.mark.parametrize(
    "text",
    [
        "Title;Rate ($M)\nArgo;14.5\nCove;0.5",
        "Title;Rate\nArgo;$14.5M\nCove;$0.5M",
        "All rates in $M;\nTitle;Rate\nArgo;14.5\nCove;0.5",
        "Title;Currency;Rate\nArgo;$M;14.5\nCove;$M;0.5",
    ],
)
def test_m_may_be_a_thousand(read, text, scale, size):  # noqa: F811
    rates = answered(read, text, "14,500 or 14,500,000", f"It is in {scale}")
    assert [rate.price for rate in rates] == [14.5 * size, 0.5 * size]


@pytest.mark.parametrize(("cell", "price"), [("€1.5m", 1.5e6), ("$0.2M", 2e5), ("IDR 90M", 9e7)])
def test_likely_millions_are_taken(read, cell, price):  # noqa: F811
    assert read(f"Title;Rate\nArgo;{cell}").prices == {"Argo": price}


@pytest.mark.parametrize(
    ("answer", "unit"),
    [
        ("It is a cost per rating point (GRP)", "30 seconds (CPP)"),
        ("It is a cost per thousand (CPM)", "30 seconds (CPM)"),
        ("It is the price of an insertion", "30 seconds"),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "Title;Length;CPT\nArgo;30s;$700",
        "Title;Length;Rate type;Rate\nArgo;30s;CPM;£700",
        "All rates are CPT;;\nTitle;Length;Rate\nArgo;30s;700",
    ],
)
def test_a_high_cpm_may_be_on_another_basis(read, text, answer, unit):  # noqa: F811
    rates = answered(read, text, "high for a cost per thousand", answer)
    assert [(rate.price, rate.unit) for rate in rates] == [(700, unit)]


@pytest.mark.parametrize("cell", ["$45", "HUF 2500"])
def test_a_likely_cpm_is_taken(read, cell):  # noqa: F811
    assert read(f"Title;CPT\nArgo;{cell}").card.rates[0].unit == "CPM"


@pytest.mark.parametrize("first", ["Four colour", "Inside"])
def test_sections_of_one_vehicles_card_keep_their_prices(read, first):  # noqa: F811
    text = f"Argo rate card;\nSize;Rate\n{first};\nPage;900\nBlack & white;\nPage;700"
    text += "\nSpecials;\nBack cover;1200"
    rates = answered(read, text, "a section of one vehicle", "Sections of Argo")
    assert [(rate.vehicle, rate.unit, rate.price) for rate in rates] == [
        ("Argo", f"Page ({first})", 900),
        ("Argo", "Page (Black & white)", 700),
        ("Argo", "Back cover", 1200),
    ]


def test_a_section_that_changes_no_price_still_names_its_units(read):  # noqa: F811
    text = "Size;Rate\nInside;\nPage;900\nPeak season;\nPage;1100"
    mapping = asked(lambda: read(text, mapping={"title": "Argo"}), "Peak")["Leave the prices as they are"]
    assert [r.unit for r in read(text, mapping=mapping).card.rates] == ["Page (Inside)", "Page (Peak season)"]


def test_no_footnote_of_a_publishers_card_is_taken_for_a_vehicle(read):  # noqa: F811
    text = "Argo rate card;\nSize;Rate\nPage;1000\nHalf page;600\nAgency commission 15%;\nValid 2027;"
    assert read(text).card.commission == pytest.approx(0.15)


@pytest.mark.parametrize(
    ("note", "currency"),
    [
        ("All rates are in Canadian dollars", "CAD"),
        ("Rates in South African rand", "ZAR"),
        ("Priser i svenska kronor", "SEK"),
        ("Prices in US dollars", "$"),
    ],
)
def test_a_note_names_the_currency_in_full(read, note, currency):  # noqa: F811
    assert read(f"Title;Rate\nArgo;900\nCove;700\n{note};").card.currency == currency


def test_a_note_that_names_another_currency_is_asked_about(read):  # noqa: F811
    asked(lambda: read("Title;Rate\nArgo;€900\nCove;€700\nSwiss francs;"), "Swiss francs")


def test_words_that_leave_a_vehicle_without_a_price_are_noted(read):  # noqa: F811
    text = "Title;Rate\nArgo;900\nCove;as Argo"
    none = asked(lambda: read(text), "B3.*stand for a price")["No price"]
    assert read(text, mapping=none).notes == ('Read as no price: B3 ("as Argo").',)
