from dataclasses import replace
from datetime import date, datetime

import openpyxl
import pytest
from PySide6.QtWidgets import QApplication

import mediaplanner as mp
from mediaplanner.domain.costing import cost_plan
from mediaplanner.domain.scheduling import schedule_of
from mediaplanner.files.plans import plan_from_file, plan_from_text
from mediaplanner.reports.flowchart import flowchart_tables
from mediaplanner.workspace.edits import plans
from tests.driving import settle, visible_text
from tests.schedule.small import CARD, drawn, small_project

SURVEY, NEAR = small_project().survey, date(2027, 4, 5)
BODY = "Weekly|1||1|\nSpots||2||\nMonthly||||1\n"
EXPECTED = ["1.1.", ".2..", "...1"]


def read(text):
    return plan_from_text(text.replace("|", "\t"), SURVEY, CARD, NEAR)


@pytest.mark.parametrize(
    "header",
    [
        "Title|2027-04-05|2027-04-12|2027-04-19|2027-04-26",
        "|05/04/2027|12/04/2027|19/04/2027|26/04/2027",
        "|4/5/27|4/12/27|4/19/27|4/26/27",
        "|5.4.|12.4.|19.4.|26.4.",
        "Vehicle|w/c 5 Apr|w/c 12 Apr|w/c 19 Apr|w/c 26 Apr",
        "Vehicle|Apr 5|Apr 12|Apr 19|Apr 26",
        "Vehicle|Week 1|Week 2|Week 3|Week 4",
        "Vehicle|W14|W15|W16|W17",
        "|April 2027|||\nVehicle|5|12|19|26",
        "Spring plan||||\nDraft||||\n||||\nVehicle|5 April 2027|12 April 2027|19 April 2027|26 April 2027",
    ],
)
def test_headings_as_planners_write_them(header):
    imported = read(f"{header}\n{BODY}Total|1|2|1|1\n")
    assert (imported.plan.start, drawn(imported.plan), imported.left_out) == (NEAR, EXPECTED, ())


def test_months_run_into_the_next_year():
    plan = read("Vehicle|Nov|Dec|Jan\nMonthly|1|x|2\n").plan
    assert (plan.start, plan.end, drawn(plan)) == (date(2027, 11, 1), date(2028, 1, 31), ["112"])


def test_a_list_of_insertions_with_units_and_prices():
    plan = read(
        "Date|Publication|Size|Rate\n5 Apr 2027|weekly|half page|600\n19 Apr 2027|Weekly|Half page|600\n"
        "13 Apr 2027|Spots||£1,250\n"
    ).plan
    lines = [(line.vehicle, line.unit, line.price, line.insertions) for line in plan.lines]
    assert lines == [("Weekly", "Half page", None, 2), ("Spots", "", 1250, 1)]


def test_unknown_names_are_listed():
    imported = read("|5 Apr|12 Apr\nWeekly|1|\nWeekly World|1|1\nEmpty heading||\n")
    assert (imported.plan.insertions, imported.left_out) == (1, ("Weekly World",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date|Vehicle\n05/04/2027|Weekly\n03/05/2027|Weekly\n", "may be 05 April or 04 May"),
        ("|5 Apr|12 Apr\nWeekly|1|two\n", 'Cell C2: "two"'),
        ("|12 Apr 2027|5 Apr 2027\nWeekly|1|1\n", "must rise"),
        ("|5 Apr|12 Apr\nNobody|1|1\n", "None of the plan's names"),
        ("a|b\n1|2\n", "No plan was found"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(mp.InputError, match=message):
        read(text)


@pytest.mark.parametrize("period", ["day", "week", "month"])
def test_an_exported_flowchart_comes_back_as_the_same_plan(sample, tmp_path, period):
    project = plans.revise(sample, period=type(sample.plan.period)(period))
    project = plans.put_line(project, 0, replace(project.plan.lines[0], price=12345.0))
    mp.export(tmp_path / "plan.xlsx", *flowchart_tables(project))
    imported = plan_from_file(tmp_path / "plan.xlsx", project.survey, project.rate_card, date(2020, 1, 1))
    assert imported.left_out == ()
    assert schedule_of(imported.plan, project.survey) == schedule_of(project.plan, project.survey)
    assert sorted(drawn(replace(imported.plan, end=project.plan.end))) == sorted(drawn(project.plan))
    assert cost_plan(imported.plan, project.rate_card).total == pytest.approx(
        cost_plan(project.plan, project.rate_card).total
    )
    assert [line.price for line in imported.plan.lines if line.price] == [12345]


def test_a_workbook_with_a_cover_sheet_through_the_window(window, panel, tmp_path):
    book = openpyxl.Workbook()
    for _ in range(30):
        book.active.append(["Confidential", "For the client"])
    sheet = book.create_sheet("Q2")
    sheet.append(["Vehicle", *(datetime(2027, 4, day) for day in (5, 12, 19, 26))])
    for line in [*BODY.splitlines(), "Gone|1|||"]:
        sheet.append([int(text) if text.isdigit() else text or None for text in line.split("|")])
    book.save(tmp_path / "Last year.xlsx")
    panel.import_file(tmp_path / "Last year.xlsx")
    settle(window.desk)
    assert (window.desk.project.plan.name, drawn(window.desk.project.plan)) == ("Last year", EXPECTED)
    assert "no vehicle has the name: Gone" in visible_text(panel)


def test_pasting_a_whole_plan(window, panel):
    QApplication.clipboard().setText(f"|5 Apr|12 Apr|19 Apr|26 Apr\n{BODY}".replace("|", "\t"))
    panel.grid.paste()
    settle(window.desk)
    assert [plan.name for plan in window.desk.project.plans] == ["Small", "Pasted plan"]
    assert drawn(window.desk.project.plan) == EXPECTED
