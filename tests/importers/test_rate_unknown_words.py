"""Cards in languages whose words for units and money are not known. All the prices are made up."""

import pytest

import mediaplanner as mp
from tests.importers.files import asked, assert_remedies_work
from tests.importers.test_rate_questions import read  # noqa: F401


@pytest.mark.parametrize(
    ("line", "heading", "word"),
    [
        ("", "刊例价(元)", "元"),
        ("", "刊例价（万元）", "元"),
        ("", "价格/元", "元"),
        ("单位：元", "Price", "元"),
        ("", "السعر (درهم)", "درهم"),
        ("", "Harga (juta Rp)", "Rp"),
        ("", "Harga Rp", "Rp"),
        ("", "Tarif, lei", "lei"),
    ],
)
def test_an_unknown_word_in_the_place_of_a_currency_is_asked_about(read, line, heading, word):  # noqa: F811
    text, given = f"{line}\nTitle;{heading}\nArgo;800", {"columns": {heading: "price"}, "rows": {1: "note"}}
    given["texts"] = {heading: "ignore"}
    answers = asked(lambda: read(text, mapping=given), "No currency is recognised")
    assert read(text, mapping=answers[f'"{word}" is the currency']).card.currency == word
    assert read(text, mapping=answers["The card names none"]).card.currency == ""


def test_the_currency_is_no_part_of_the_unit(read):  # noqa: F811
    card = read("Title;Page (KSh)\nArgo;800", mapping={"texts": {"KSh": "currency"}}).card
    assert (card.currency, card.units("Argo")) == ("KSh", ("Page",))


def test_the_word_after_a_confirmed_scale_is_the_currency(read):  # noqa: F811
    text = "Title;Price\nArgo;0,8 bin TL\nCove;0,4 bin TL"
    assert read(text, mapping={"texts": {"bin TL": "thousands"}}).card.currency == "TL"


@pytest.mark.parametrize(
    ("heading", "usual", "other", "price"),
    [
        ("Price", "sivu", "aukeama", 750),
        ("Price", "整版", "半版", 750),
        ("Price", "Helsida", "Uppslag", 1600),
        ("Hinta €", "Sivu", "Aukeama", 750),
    ],
)
def test_short_recurring_words_may_be_the_units(read, heading, usual, other, price):  # noqa: F811
    text = f"Title;Koko;{heading}\nArgo;{usual};800\nCove;{usual};700\nBay Life;{other};{price}"
    assert_remedies_work(lambda mapping: read(text, mapping=mapping))
    answers = asked(lambda: read(text, mapping={"texts": {heading: "ignore"}}), 'B2.*"Koko", the unit')
    card = read(text, mapping=answers['"Koko" names the unit']).card
    assert card.units("Bay Life") == (other.capitalize(),)


@pytest.mark.parametrize(
    ("text", "mapping"),
    [
        ("Title;Publisher;Price\nArgo;Acme;800\nCove;Acme;400\nBay Life;Egmont;100", None),
        ("Title;Utgiver;Price\nArgo;Acme;800\nCove;Acme;400\nBay Life;Egmont;500", None),
        ("Talo;Title;Price\nacme;Argo;800\nacme;Cove;400", None),
        ("Title;Laji;Page\nArgo;muoti;800\nCove;muoti;400", None),
        ("Acme Pty Ltd, 12 George St, Sydney NSW 2000\nTitle;Price\nArgo;800\nCove;400", None),
        ("Title;Open rate;Discount;Client rate\nArgo;1000;20%;800\nCove;800;50%;400", None),
        (
            "Title;Τιμή;Έκπτωση, %\nArgo;1000;20\nCove;500;20",
            {"columns": {"Έκπτωση, %": "discount"}, "texts": {"Τιμή": "ignore"}},
        ),
    ],
)
def test_what_leaves_no_doubt_is_not_asked(read, text, mapping):  # noqa: F811
    prices = read(text, mapping=mapping).prices
    assert (prices["Argo"], prices["Cove"]) == pytest.approx((800, 400))


def test_a_percentage_is_not_offered_as_the_price(read):  # noqa: F811
    with pytest.raises(mp.InputError) as raised:
        read("Title;Τιμή;Έκπτωση\nArgo;1000;0,2\nCove;500;0,3")
    assert "could each be the price" not in str(raised.value)


def test_a_scale_that_the_planner_gave_is_not_asked_again(read):  # noqa: F811
    assert read("単位：千円\nTitle;Price\nArgo;2400", mapping={"rows": {1: "thousands"}}).prices == {
        "Argo": 2.4e6
    }


def test_a_thousand_of_something_can_be_a_cpm(read):  # noqa: F811
    text = "Title;Jednotka;Price\nArgo;tisíc zobrazení;350"
    answer = asked(lambda: read(text), "B2")["It is a cost per thousand (CPM)"]
    assert "CPM" in read(text, mapping=answer).card.units("Argo")[0]


@pytest.mark.parametrize("heading", ["Toistoalennus 3-5 krt", "Sconto da 3 a 5 uscite", "Discount 3–5 krt"])
def test_percentages_under_a_range_of_counts_may_be_a_volume_step(read, heading):  # noqa: F811
    text = f"Title;Price;{heading};Toistoalennus 6+ krt\nArgo;800;10 %;15 %"
    answer = asked(lambda: read(text), "come off")["A volume discount from 3 insertions"]
    (rate,) = read(text, mapping=answer).card.rates
    assert (rate.negotiated, [(s.insertions, s.discount) for s in rate.volume]) == (0, [(3, 0.1), (6, 0.15)])
