"""However a table is laid out and saved, it reads as its clean twin."""

import csv
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import mediaplanner as mp
from mediaplanner.importers.rates import open_rates
from tests.builders import require
from tests.importers.files import (
    TITLES,
    answers,
    asked,
    assert_reads_as,
    clean_frame,
    outcomes,
    reading,
    rows_of,
    write_csv,
    write_workbook,
)

QUESTION = "Which of these magazines have you read?"


def totals(frame, label):
    return [label, round(frame["weight"].sum(), 3), "", "", *frame.iloc[:, 4:].sum().tolist()]


def ticks(frame):
    return rows_of(frame.assign(**{title: frame[title].map({1: title, 0: ""}) for title in TITLES}))[1:]


def qualtrics(frame):
    codes = ["ResponseId", "weight", "Q1", "Q2", "Q3", "Q4_1", "Q4_2", "Q4_3"]
    texts = ["Response ID", *frame.columns[1:5], *(f"{QUESTION} - {title}" for title in TITLES)]
    return [codes, texts, [f'{{"ImportId":"{code}"}}' for code in codes], *ticks(frame)]


LAYOUTS = {
    "clean": rows_of,
    "titles": lambda f: [["Readership survey 2026"], ["Client:", "Acme"], [], *rows_of(f)],
    "title touching the header": lambda f: [["Readership survey"], ["Fieldwork", "2026-03-01"], *rows_of(f)],
    "empty rows": lambda f: [[], *rows_of(f)[:1], [], *rows_of(f)[1:4], [""] * 8, *rows_of(f)[4:], [], []],
    "empty columns": lambda f: [["", *row[:3], "", *row[3:], ""] for row in rows_of(f)],
    "total": lambda f: [*rows_of(f), totals(f, "Total")],
    "total on top": lambda f: [rows_of(f)[0], totals(f, "TOTAL"), *rows_of(f)[1:]],
    "total with no label": lambda f: [*rows_of(f), totals(f, "")],
    "mean": lambda f: [*rows_of(f), ["Average", 1.2, "", 45.1, 0.4, 0.3, 0.4, 0.5]],
    "source": lambda f: [
        *rows_of(f),
        [],
        ["Source: Acme Research", "2026"],
        ["All figures are provisional"],
        ["```"],
    ],
    "pasted together": lambda f: [*rows_of(f)[:4], rows_of(f)[0], *rows_of(f)[4:]],
    "remark in the middle": lambda f: [*rows_of(f)[:3], ["# second batch"], *rows_of(f)[3:]],
    "padded": lambda f: [[f" {cell} " for cell in row] for row in rows_of(f)],
    "surveymonkey": lambda f: [
        [*f.columns[:5], QUESTION, "", ""],
        ["", "", "Response", "Open-Ended Response", "Response", *TITLES],
        *ticks(f),
    ],
    "merged heading": lambda f: [["", "", "About you", "", "", "Magazines", "", ""], *rows_of(f)],
    "one merged heading": lambda f: [["", "", "", "", "", "Magazines read", "", ""], *rows_of(f)],
    "qualtrics": qualtrics,
    "names over questions": lambda f: [
        rows_of(f)[0],
        [
            "Serial number",
            "Design weight",
            "Are you",
            "How old are you?",
            "Did you buy shoes?",
            *(f"Read {t}?" for t in TITLES),
        ],
        *rows_of(f)[1:],
    ],
}


@pytest.mark.parametrize("size", [6, 90])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, size, tmp_path):
    frame = clean_frame(size)
    rows = LAYOUTS[layout](frame)
    assert_reads_as(mp.read_survey(write_csv(tmp_path / "s.csv", rows)), frame)
    assert_reads_as(mp.read_survey(write_workbook(tmp_path / "s.xlsx", Data=rows)), frame)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "line_end"), [(",", "\r"), (";", "\r\n"), ("\t", "\n"), ("|", "\n")])
def test_text_files(encoding, delimiter, line_end, tmp_path):
    frame = clean_frame(90)
    typed = frame.assign(weight=[str(weight).replace(".", ",") for weight in frame["weight"]])
    path = write_csv(
        tmp_path / "s.txt", rows_of(typed), encoding=encoding, delimiter=delimiter, lineterminator=line_end
    )
    assert_reads_as(mp.read_survey(path), frame)


def test_a_file_is_read_by_its_contents(tmp_path):
    frame = clean_frame()
    assert_reads_as(
        mp.read_survey(write_csv(tmp_path / "s.xls", rows_of(frame), quoting=csv.QUOTE_ALL)), frame
    )
    assert_reads_as(mp.read_survey(write_workbook(tmp_path / "s.csv", Data=rows_of(frame))), frame)


def test_the_data_sheet_is_proposed_and_another_can_be_picked(tmp_path):
    frame, pilot = clean_frame(), clean_frame(10, seed=2)
    path = write_workbook(
        tmp_path / "s.xlsx", Cover=[["A survey"]], Pilot=rows_of(pilot), Main=rows_of(frame)
    )
    assert_reads_as(mp.read_survey(path), frame)
    assert_reads_as(mp.read_survey(path, sheet="Pilot"), pilot)
    with pytest.raises(mp.InputError, match='Did you mean "Pilot"'):
        mp.read_survey(path, sheet="pilots")


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_workbooks_saved_by_libreoffice(kind, tmp_path):
    require(shutil.which("soffice"), "LibreOffice")
    frame = clean_frame()
    path = write_workbook(
        tmp_path / "s.xlsx", Cover=[["A survey"]], Data=[[], *(["", *row] for row in rows_of(frame))]
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", tmp_path, path],
        check=True,
        capture_output=True,
    )
    assert_reads_as(mp.read_survey(path.with_suffix(f".{kind}")), frame)
    assert open_rates(path.with_suffix(f".{kind}")).marks == {}  # A card's sheet is asked for its merges too.


def test_repeated_and_empty_names_are_all_kept(tmp_path):
    rows = [["id", "Vogue", "Vogue", "", "Elle"], [1, 1, 0, 1, 0], [2, 0, 0, 1, 1], [3, 1, 1, 0, 0]]
    survey = mp.read_survey(write_csv(tmp_path / "s.csv", rows))
    assert {name: reading(survey, name) for name in survey.vehicles} == {
        "Vogue": [1, 0, 1],
        "Vogue (2)": [0, 0, 1],
        "Column D": [1, 1, 0],
        "Elle": [0, 1, 0],
    }


def test_with_only_ticks_an_empty_row_is_somebody_who_reads_nothing(tmp_path):
    path = write_csv(tmp_path / "s.csv", [["Vogue", "Elle"], ["x", ""], ["", ""], ["x", "x"], ["", "x"]])
    assert reading(mp.read_survey(path), "Vogue") == [1, 0, 1, 0]


def test_respondents_who_answered_little_are_not_taken_for_footnotes(tmp_path):
    frame = clean_frame(30).drop(columns="weight").assign(id=[f"R_{n}x" for n in range(30)])
    assert mp.read_survey(write_csv(tmp_path / "s.csv", [*rows_of(frame), ["R_late"]])).respondents == 31


def long_rows(frame):
    return frame.melt(frame.columns[:5].tolist(), var_name="Magazine", value_name="Read").sample(
        frac=1, random_state=0
    )


def test_a_row_per_respondent_and_vehicle(tmp_path):
    frame = clean_frame()
    assert_reads_as(mp.read_survey(write_csv(tmp_path / "s.csv", rows_of(long_rows(frame)))), frame)
    only_readers = long_rows(frame).query("Read == 1").drop(columns="Read")
    assert_reads_as(mp.read_survey(only_readers), frame[frame[TITLES].any(axis=1)])


def test_long_rows_with_last_issue_frequency_and_group():
    rows = [
        (p, t, g, int(k > 2), k)
        for p in range(10)
        for t, g, k in (("A", "Home", p % 5), ("B", "Cars", p // 3))
    ]
    survey = mp.read_survey(
        pd.DataFrame(rows, columns=["respondent", "title", "genre", "last issue", "frequency"])
    )
    assert [(vehicle.name, vehicle.group, vehicle.readership.issues) for vehicle in survey.media] == [
        ("A", "Home", 4),
        ("B", "Cars", 4),
    ]
    assert survey.vehicle("B").readership.classes.tolist() == [p // 3 for p in range(10)]
    assert reading(survey, "A") == [0, 0, 0, 1, 1] * 2


def test_long_rows_that_disagree_are_refused():
    rows = long_rows(clean_frame())
    with pytest.raises(mp.InputError, match="another answer for"):
        mp.read_survey(pd.concat([rows, rows[:1].assign(Read=1 - rows["Read"][:1])]))
    with pytest.raises(mp.InputError, match="another weight"):
        mp.read_survey(rows.assign(weight=np.arange(len(rows)) / 7))


def test_households_are_not_pivoted():
    frame = clean_frame().assign(id=np.arange(60) // 2)
    survey = mp.read_survey(frame)
    assert_reads_as(survey, frame)
    assert any("30 rows with a repeated" in note for note in survey.notes)


def test_spss_labels_missing_codes_and_weight(tmp_path):
    frame = pd.DataFrame(
        {
            "town": ["a long name of a town"] * 4,
            "f1": [10.0, 20, 30, 45],
            "q1": [1, 2, 7, 1],
            "q2": [1, 2, 3, 3],
            "q3": [2, 1, 8, 2],
        }
    )
    path = tmp_path / "s.sav"
    pyreadstat.write_sav(
        frame,
        path,
        column_labels={"q1": "Magazine: Vogue", "q2": "Magazine: Elle", "q3": "Sex"},
        variable_value_labels={
            "q1": {1: "Yes", 2: "No"},
            "q2": {1: "Always", 2: "Sometimes", 3: "Never"},
            "q3": {1: "Male", 2: "Female"},
        },
        missing_ranges={"q1": [7], "q3": [8]},
    )
    data = bytearray(path.read_bytes())
    struct.pack_into("<i", data, 76, 4)  # WEIGHT BY the variable after a string of three units.
    path.write_bytes(data)
    survey = mp.read_survey(path)
    assert survey.weights.tolist() == [10, 20, 30, 45]
    assert reading(survey, "Magazine: Vogue") == [1, 0, 0, 1]
    assert reading(survey, "Magazine: Elle") == [1, 0.4, 0, 0]
    assert answers(survey, "Sex") == ["Female", "Male", None, "Female"]


def with_response_sets(path, text):
    """pyreadstat writes no sets, so their record goes in ahead of the one that ends the dictionary."""
    end = struct.pack("<ii", 999, 0)
    path.write_bytes(path.read_bytes().replace(end, struct.pack("<iiii", 7, 7, 1, len(text)) + text + end, 1))
    return path


def test_spss_multiple_response_sets(tmp_path):
    frame = pd.DataFrame(
        {"a": [2, 1, 2], "b": [1, 1, 2], "m1": [1, 2, 3], "m2": [2, None, 1], "shop": [1, 0, 1]}
    )
    stations = {1: "Jazz FM", 2: "Rock FM", 3: "Talk FM"}
    labels = {
        "column_labels": {"a": "Vogue", "b": "Elle"},
        "variable_value_labels": {"m1": stations, "m2": stations},
    }
    pyreadstat.write_sav(frame, tmp_path / "s.sav", **labels)
    survey = mp.read_survey(
        with_response_sets(tmp_path / "s.sav", b"$mags=D1 2 9 Magazines a b\n$radio=C 5 Radio m1 m2\n")
    )
    assert {vehicle.name: (vehicle.group, reading(survey, vehicle.name)) for vehicle in survey.media} == {
        "Vogue": ("Magazines", [1, 0, 1]),
        "Elle": ("Magazines", [0, 0, 1]),
        "Jazz FM": ("Radio", [1, 0, 1]),
        "Rock FM": ("Radio", [1, 1, 0]),
        "Talk FM": ("Radio", [0, 0, 1]),
    }
    assert outcomes(survey) == ["shop"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("à la carte", "cp1252"),
        ("€ and £", "cp1252"),
        ("Für Sie", "cp1252"),
        ("Ｖｏｇｕｅ（€）Ｊａｐａｎ", "utf-8"),
        ("Огонёк и Работница", "utf-8"),
        ("Faë Lüré-Niçgüvé", "utf-8"),
        ("Été \x1b[1m", "utf-8"),
    ],
)
def test_a_few_accents_do_not_change_the_alphabet(name, encoding, tmp_path):
    path = write_csv(tmp_path / "s.csv", [["id", name], [1, 1], [2, 0]], encoding=encoding)
    assert mp.read_survey(path).vehicles == [name]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_cyrillic_only_in_the_header_on_a_cyrillic_computer(encoding, tmp_path, monkeypatch):
    monkeypatch.setattr("mediaplanner.importers.sheets.reader.CODE_PAGE", "cp1251")
    rows = [["id", "Огонёк", "Известия"], *([n, n % 2, int(n % 3 == 0)] for n in range(2000))]
    path = write_csv(tmp_path / "s.csv", rows, encoding=encoding)
    assert mp.read_survey(path).vehicles == ["Огонёк", "Известия"]


def test_a_binary_workbook():
    """SheetJS wrote the file; LibreOffice cannot write this kind."""
    survey = mp.read_survey(Path(__file__).with_name("simulated.xlsb"))
    assert survey.weights.tolist() == [0.5, 1.25, 2]
    assert [reading(survey, name) for name in ("Vogue", "Café Société")] == [[1, 0, 0], [1, 0, 1]]
    assert answers(survey, "Sex") == ["Female", "Male", "Female"]


def test_titles_named_by_numbers(tmp_path):
    survey = mp.read_survey(
        write_csv(tmp_path / "s.csv", [["id", 101, 102], [1, 1, 0], [2, 0, 1], [3, 1, 1]])
    )
    assert reading(survey, "102") == [0, 1, 1]


def test_long_ids_stay_apart(tmp_path):
    rows = [["id", "title"], *([10**17 + person, title] for person in range(50) for title in "AB")]
    path = write_csv(tmp_path / "s.csv", rows)
    assert mp.read_survey(path).respondents == mp.read_survey(pd.read_csv(path)).respondents == 50


@pytest.mark.parametrize("has_titles", [False, True])
def test_respondents_on_several_sheets_are_asked_about_and_joined(tmp_path, has_titles):
    frame = clean_frame()
    parts = {"South": frame[:15], "North": frame[15:45], "West": frame[45:]}
    sheets = {name: [[f"Readers, {name}"], []] * has_titles + rows_of(part) for name, part in parts.items()}
    path = write_workbook(tmp_path / "s.xlsx", Key=[["Code", "Means"], [1, "Yes"]], **sheets)
    offered = asked(lambda: mp.read_survey(path), '"South", "North" and "West" have mostly the same columns')
    together = mp.read_survey(path, recipe=offered["All of them, together"])
    assert_reads_as(together, frame)
    assert 'Read from the sheets "South", "North" and "West", and not from "Key".' in together.notes
    for name, part in parts.items():
        assert_reads_as(mp.read_survey(path, recipe=offered[f'Only "{name}"']), part)


def test_a_sheet_of_weights_is_asked_about_if_no_column_is_a_weight(tmp_path):
    frame = clean_frame()
    weights = [["Sex", "Weight"], ["Female", 0.8], ["Male", 1.4]]
    path = write_workbook(tmp_path / "a.xlsx", Data=rows_of(frame.drop(columns="weight")), Weights=weights)
    offered = asked(lambda: mp.read_survey(path), 'the sheet "Weights" is not read')
    assert set(mp.read_survey(path, recipe=offered["No weight"]).weights) == {1}
    path = write_workbook(tmp_path / "b.xlsx", Data=rows_of(frame), Weights=weights)
    assert_reads_as(mp.read_survey(path), frame)


def read_together(path):
    return mp.read_survey(path, recipe=asked(lambda: mp.read_survey(path), "sheets")["All of them, together"])


@pytest.mark.parametrize("key", ["id", "Serial"])
def test_sheets_of_the_same_respondents_are_joined_by_their_ids(tmp_path, key):
    frame = clean_frame()
    other = frame.sample(frac=1, random_state=1).rename(columns={"id": key})
    path = write_workbook(
        tmp_path / "s.xlsx",
        People=rows_of(frame[["id", "Sex", "Age", "Bought shoes"]].assign(Region="North")),
        Media=[["Simulated readers"], [], *rows_of(other[[key, *TITLES]])],
        Weights=rows_of(other[[key, "weight", "Sex"]]),
    )
    survey = read_together(path)
    assert_reads_as(survey, frame)
    assert [question.name for question in survey.questions] == ["Sex", "Age", "Bought shoes", "Region"]


def test_a_sheet_of_people_keeps_those_with_no_row_on_a_sheet_of_reading(tmp_path):
    frame = clean_frame(200)
    read = frame.melt("id", TITLES, "Title").query("value == 1")[["id", "Title"]]
    assert read["id"].nunique() < len(frame)
    for people in (frame[["id", "weight"]], frame[["id", "weight", "Sex", "Age"]]):
        survey = read_together(write_workbook(tmp_path / "s.xlsx", A=rows_of(people), B=rows_of(read)))
        truth = {title: np.average(frame[title], weights=frame["weight"]) for title in TITLES}
        assert (survey.respondents, mp.audiences(survey).to_dict()) == (200, pytest.approx(truth))


@pytest.mark.parametrize(("shift", "problem"), [(500, "cannot be matched"), (np.nan, 'has no "id"')])
def test_sheets_whose_ids_do_not_match_are_not_joined(tmp_path, shift, problem):
    frame = clean_frame()
    weights = frame[["id", "weight"]].assign(id=(frame["id"] + shift).astype(object).fillna(""))
    path = write_workbook(tmp_path / "s.xlsx", A=rows_of(frame.drop(columns="weight")), B=rows_of(weights))
    with pytest.raises(mp.InputError, match=problem):
        read_together(path)


def test_sheets_are_joined_by_their_columns_names(tmp_path):
    frame = clean_frame()
    reordered = frame[20:45][frame.columns[::-1]].rename(columns={"Sex": "SEX "})
    longer = frame[45:].assign(Region=np.resize(["East", "West"], 15))
    path = write_workbook(tmp_path / "s.xlsx", A=rows_of(frame[:20]), B=rows_of(reordered), C=rows_of(longer))
    survey = read_together(path)
    assert_reads_as(survey, frame)
    assert answers(survey, "Region") == [None] * 45 + longer["Region"].tolist()
