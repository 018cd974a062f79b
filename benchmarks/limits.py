"""Input past each stated limit: how soon it is refused, in a Linux process whose memory is capped."""

import gzip
import json
import resource
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import openpyxl
import pandas as pd

import mediaplanner as mp
from benchmarks.inputs import OUTCOME, simulated_project, simulated_survey
from benchmarks.timing import duration, print_table

CAP = 1_500_000_000
_SURVEY = simulated_survey(300, 12)
_TITLE = _SURVEY.vehicles[0]
Attempt = Callable[[], object]


def _text_file(folder: Path, rows: int, columns: int) -> Path:
    path = folder / "survey.csv"
    with path.open("w") as file:
        file.write(",".join(f"Magazine {number}" for number in range(columns)) + "\n")
        file.writelines(
            ",".join("01"[(row + column) % 2] for column in range(columns)) + "\n" for row in (0, 1)
        )
        line = "1," * (columns - 1) + "0\n"
        file.writelines(line for _ in range(rows - 2))
    return path


def _reading(path: Path) -> Attempt:
    return lambda: mp.read_survey(path)


def _long_text(folder: Path) -> Attempt:
    path = _text_file(folder, 10, 10)
    with path.open("r+") as file:
        file.truncate(1_600_000_000)
    return _reading(path)


def _packed_text(folder: Path) -> Attempt:
    path = folder / "survey.csv.gz"
    path.write_bytes(gzip.compress(b"1,0\n" * 2_500_000) * 160)
    return _reading(path)


def _workbook(folder: Path, *strays: str) -> Path:
    book = openpyxl.Workbook()
    for cell in ("A1", *strays):
        book.worksheets[0][cell] = 1
    book.save(folder / "survey.xlsx")
    return folder / "survey.xlsx"


def _large_workbook(folder: Path) -> Attempt:
    path = _workbook(folder)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/worksheets/sheet2.xml", "")
        archive.filelist[-1].file_size = 4_100_000_000
    return _reading(path)


def _many_titles(_: Path) -> Attempt:
    rows = range(300_000)
    frame = pd.DataFrame({"id": [row // 6 for row in rows], "Title": [f"T{row % 50_000}" for row in rows]})
    return lambda: mp.read_survey(frame)


def _long_rate_card(folder: Path) -> Attempt:
    path = folder / "rates.csv"
    path.write_text("Title,Price\n" + "".join(f"Title {row},{row}\n" for row in range(1_000_000)))
    return lambda: mp.read_rate_card(path, _SURVEY)


def _large_project(folder: Path) -> Attempt:
    small, path = folder / "small.mplan", folder / "large.mplan"
    mp.save_project(simulated_project(_SURVEY), small)
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as copy:
        for name in source.namelist():
            with copy.open(name, "w") as member:
                member.write(source.read(name))
                for _ in range(300 if name.endswith(".json") else 0):
                    member.write(b" " * 1_000_000)
    return lambda: mp.open_project(path)


CASES: dict[str, Callable[[Path], Attempt]] = {
    "A CSV of 160 million cells": lambda folder: _reading(_text_file(folder, 800_000, 200)),
    "A CSV of 20,000 columns": lambda folder: _reading(_text_file(folder, 1_000, 20_000)),
    "1.6 GB of text": _long_text,
    "1.6 GB of text, packed": _packed_text,
    "A workbook that unpacks to 4.1 GB": _large_workbook,
    "A stray cell in a sheet's last corner": lambda folder: _reading(_workbook(folder, "XFD1048576")),
    "50,000 titles in one column": _many_titles,
    "6,000 vehicles": lambda folder: _reading(_text_file(folder, 1_000, 6_000)),
    "A rate card of a million rows": _long_rate_card,
    "A project that unpacks to 300 MB of settings": _large_project,
    "A billion insertions": lambda _: lambda: mp.evaluate(_SURVEY, {_TITLE: 10**9}),
    "A billion resamples": lambda _: lambda: mp.rank(_SURVEY, OUTCOME, bootstrap=10**9),
    "A rule of ten million characters": lambda _: lambda: mp.audiences(_SURVEY, "[Age] > 1 or " * 800_000),
    "A rule nested 9,000 deep": lambda _: (
        lambda: mp.audiences(_SURVEY, "not(" * 9_000 + "[Bought]" + ")" * 9_000)
    ),
}


def refusal(name: str) -> tuple[str, float, int]:
    """The message, the seconds until it came, and the peak memory in bytes, from a process of its own."""
    run = subprocess.run([sys.executable, "-m", __spec__.name, name], stdout=subprocess.PIPE, check=True)
    return tuple(json.loads(run.stdout))


def _attempt(name: str) -> None:
    with TemporaryDirectory() as folder:
        attempt = CASES[name](Path(folder))
        resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
        start = perf_counter()
        try:
            attempt()
        except mp.InputError as error:
            peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            print(json.dumps([str(error), perf_counter() - start, peak]))
        else:
            sys.exit(f"{name} was accepted.")


def main() -> None:
    refusals = ((name, *refusal(name)) for name in CASES)
    rows = ((name, duration(time), f"{peak / 1e6:,.0f} MB") for name, _, time, peak in refusals)
    print_table(f"Refusals, within {CAP / 1e9:g} GB", ("Input", "Refused after", "Peak memory"), rows)


if __name__ == "__main__":
    _attempt(sys.argv[1]) if sys.argv[1:] else main()
