"""Cards whose prices are not what their column alone suggests. All the prices are made up."""

import pytest
from pytest import approx

from mediaplanner.domain.numerals import read_number, scan_numeral
from mediaplanner.importers.money import parse_amounts
from mediaplanner.importers.sheets import CodedColumn
from tests.importers.files import asked
from tests.importers.test_rate_questions import read  # noqa: F401
from tests.importers.test_rate_sizes import answered


def units(rates):
    return [(rate.unit, rate.price) for rate in rates]


@pytest.mark.parametrize("money", ["€/000", "Euro/1.000", "EUR/'000"])
def test_money_over_a_thousand_is_asked_about(read, money):  # noqa: F811
    text = f"Title;Page ({money});Spread ({money})\nArgo;12,5;24"
    rates = answered(read, text, "in thousands, or", "It is in thousands: 12,500")
    assert units(rates) == [("Page", 12500), ("Spread", 24000)]
    rates = answered(read, text, "in thousands, or", "It is a cost per thousand (CPM)")
    assert units(rates) == [("Page (CPM)", 12.5), ("Spread (CPM)", 24)]


def test_thousands_are_asked_about_beside_a_circulation(read):  # noqa: F811
    text = "Title;Circulation;Price (€/000)\nArgo;90000;12"
    assert units(answered(read, text, "in thousands, or", "It is in thousands: 12,000")) == [("", 12000)]


def test_a_named_cpm_is_not_asked_about(read):  # noqa: F811
    assert read("Title;CPM (€/000)\nArgo;12").card.rates[0].price == 12


@pytest.mark.parametrize(
    ("heading", "word", "page"),
    [("Rate per", "scc", 900), ("Rate per", "module", 900), ("Modo", "mod", 8000)],
)
def test_a_column_that_may_give_the_basis_is_asked_about(read, heading, word, page):  # noqa: F811
    text = f"Title;Rate;{heading}\nArgo;60;{word}\nCove;70;{word}\nBay Life;{page};insertion"
    rates = answered(read, text, heading, "An insertion is 100 times that")
    assert [rate.price for rate in rates] == [6000, 7000, page]


def test_a_rate_per_insertion_is_not_asked_about(read):  # noqa: F811
    assert read("Title;Rate;Rate per\nArgo;600;insertion\nCove;700;spot").prices == {"Argo": 600, "Cove": 700}


def test_a_column_centimetre_is_a_size(read):  # noqa: F811
    assert read("Title;Rate\nArgo;R 700\nCove;R 1 200").card.currency == "R"
    rates = answered(
        read, "Title;Rate pscc\nArgo;R 700", "column centimetre", "An insertion is 20 times that"
    )
    assert rates[0].price == 14000


@pytest.mark.parametrize(
    ("role", "offs"),
    [("discount", ("0.4", "0.5")), ("commission", ("40%", "50%")), ("discount_amount", (400, 1000))],
)
def test_what_has_come_off_does_not_come_off_again(read, role, offs):  # noqa: F811
    text = f"Title;Ratecard;Agency rate;Saving\nArgo;1000;600;{offs[0]}\nCove;2000;1000;{offs[1]}"
    rates = read(text, mapping={"columns": {"Ratecard": "ignore", "Saving": role}})
    assert rates.prices == {"Argo": 600, "Cove": 1000}
    assert any("already come off" in note for note in rates.notes)


def test_a_further_term_still_comes_off(read):  # noqa: F811
    text = "Title;Ratecard;Agency rate;Discount;Commission\nArgo;1000;600;40%;10%"
    assert read(text, mapping={"columns": {"Ratecard": "ignore"}}).prices == approx({"Argo": 540})


def test_a_half_page_is_no_discounted_page(read):  # noqa: F811
    rates = read("Title;Page;Half page;Discount\nArgo;1000;600;40%").card.rates
    assert [rate.negotiated for rate in rates] == approx([0.4, 0.4])


def test_rows_under_a_merged_name_are_prices(read):  # noqa: F811
    text = "Station;Belt;30 sec\nArgo;0600-0900;300\n;0900-1600;200"
    rates = answered(read, text, "two different prices", '"Belt" names the unit')
    assert units(rates) == [("0600-0900 30 seconds", 300), ("0900-1600 30 seconds", 200)]


def test_a_row_without_a_name_can_be_called_prices(read):  # noqa: F811
    rates = read("Station;Rate\nArgo;300\n;200", mapping={"rows": {3: "prices"}}).card.rates
    assert [rate.price for rate in rates] == [300, 200]


def test_two_unknown_columns_can_be_a_count_and_its_total(read):  # noqa: F811
    text = "Station;Airings;Outlay\nArgo;10;3000\nCove;20;1000"
    mapping = asked(lambda: read(text), "could each")[
        '"Outlay" is the total for the insertions under "Airings"'
    ]
    assert read(text, mapping=mapping).prices == {"Argo": 300, "Cove": 50}


def test_a_station_with_one_daypart_keeps_it(read):  # noqa: F811
    rates = read("Station;Daypart;Rate\nArgo;EM;300\nArgo;LN;500\nCove;EM;200").card.rates
    assert units(rates) == [("EM", 300), ("LN", 500), ("EM", 200)]


def test_a_rate_for_ten_seconds_prices_each_length(read):  # noqa: F811
    text = "Station;Rate/10 sec;Secs\nArgo;1000;30\nCove;800;20"
    rates = answered(read, text, "Secs", "The spot's length, at that rate for each 10 seconds")
    assert units(rates) == [("30 seconds", 3000), ("20 seconds", 1600)]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2.5MM", 2.5e6),
        ("$3 MM", 3e6),
        ("Rs. 12 L", 12e5),
        ("₹1.1 Cr", 11e6),
        ("4 lakhs", 4e5),
        ("500 CRC", 500),
    ],
)
def test_large_numbers_in_short(text, number):
    assert read_number(text)[0] == number


@pytest.mark.parametrize("text", ["25mm", "2 L", "500 Cr", "R101"])
def test_measures_and_names_are_no_numbers(text):
    assert scan_numeral(text) is None
    assert parse_amounts(CodedColumn.of([text])).bad.all()


def test_rand_are_money():
    assert parse_amounts(CodedColumn.of(["R 120 300,50", "R950"])).values.tolist() == [120300.5, 950]


@pytest.mark.parametrize("text", ["12,5%", "%12,5", "% 12,5"])
def test_a_percent_sign_may_stand_on_either_side(text):
    assert scan_numeral(text).value(",") == 0.125
