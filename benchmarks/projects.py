"""Saving, opening, autosaving and exporting, and how long the window waits while they run."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import mediaplanner as mp
from benchmarks.inputs import simulated_project, simulated_survey
from benchmarks.timing import duration, print_table, seconds
from mediaplanner.domain.memo import forget_all
from mediaplanner.domain.project import Project
from mediaplanner.domain.readership import Kind, Readership
from mediaplanner.domain.survey import Survey
from mediaplanner.workspace.autosave import Autosave


def with_probabilities(survey: Survey) -> Survey:
    """The heaviest kind of survey: eight bytes an answer, which do not compress."""
    rng = np.random.default_rng(0)
    media = tuple(
        replace(
            vehicle, readership=Readership(Kind.PROBABILITY, probabilities=rng.random(survey.respondents))
        )
        for vehicle in survey.media
    )
    return replace(survey, media=media)


def surveys() -> Iterator[tuple[str, Survey]]:
    yield "2,000 x 30", simulated_survey(2_000, 30)
    yield "50,000 x 200", simulated_survey(50_000, 200, issues=4)
    yield "50,000 x 200, probabilities", with_probabilities(simulated_survey(50_000, 200))
    yield "100,000 x 600", simulated_survey(100_000, 600)
    yield "500,000 x 200", simulated_survey(500_000, 200)


def file_row(name: str, survey: Survey, folder: Path) -> list[str]:
    project, path, autosave = simulated_project(survey), folder / "Plan.mplan", Autosave()
    answers = [
        next(a for a in vars(v.readership).values() if isinstance(a, np.ndarray)) for v in survey.media
    ]

    def read_with_numpy() -> None:
        with np.load(folder / "peer.npz") as peer:
            dict(peer)

    times = (
        seconds(lambda: mp.save_project(project, path), 1),
        seconds(lambda: np.savez_compressed(folder / "peer.npz", *answers), 1),
        seconds(lambda: mp.open_project(path), 3),
        seconds(read_with_numpy, 3),
        seconds(lambda: autosave.write(project, None), 1),
        seconds(lambda: autosave.write(project, None), 3),
    )
    autosave.withdraw()
    autosave.close()
    return [name, f"{path.stat().st_size / 1e6:.1f} MB", *map(duration, times)]


def window_rows(project: Project, folder: Path) -> Iterator[list[str]]:
    """The longest gap between ticks of a 1 ms timer is the longest that a click would have waited."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    from mediaplanner.files.workbook import export_project
    from mediaplanner.ui.application import Application, open_window
    from mediaplanner.ui.driving import settle
    from mediaplanner.ui.errand import Errand

    _ = Application.instance() or Application([])
    window = open_window()
    desk = window.desk
    mp.save_project(project, folder / "Window.mplan")
    window.files.open(folder / "Window.mplan")
    settle(desk)

    def row(name: str, start: Callable[[], object]) -> list[str]:
        ticks, loop = [perf_counter()], QEventLoop()
        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: (ticks.append(perf_counter()), desk.jobs.is_idle and loop.quit()))
        start()
        timer.start()
        loop.exec()
        timer.stop()
        return [name, duration(ticks[-1] - ticks[0]), duration(max(b - a for a, b in pairwise(ticks)))]

    def export() -> None:
        Errand(
            window, desk, lambda p: export_project(project, folder / "Client.xlsx", None, p), lambda _: None
        )

    yield row("Save", window.files.save)
    forget_all()
    yield row("Export every sheet, computing it first", export)
    yield row("Export every sheet again", export)
    window.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["MEDIAPLANNER_HOME"] = name
        headings = ("Survey", "File", "Save", "numpy savez_compressed", "Open", "numpy load")
        rows = (file_row(*survey, folder) for survey in surveys())
        print_table("Project files", (*headings, "First autosave", "Later autosaves"), rows)
        project = simulated_project(simulated_survey(50_000, 200, issues=4))
        print_table(
            "In the window, at 50,000 x 200", ("Work", "Time", "Longest stall"), window_rows(project, folder)
        )


if __name__ == "__main__":
    main()
