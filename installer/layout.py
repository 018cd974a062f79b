"""The names and places that the steps of a build share."""

import sys
from pathlib import Path

from mediaplanner.domain.version import PRODUCT

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
HOST = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")

COMMAND = "mediaplanner"
SUMMARY = "Offline media planning: reach, frequency and intrinsic probabilities"
EXTENSION = "mplan"
DOCUMENT = f"{PRODUCT} project"
# An upgrade or an uninstall deletes this folder whole, so its name is one that nothing else would have.
RUNTIME = f"{COMMAND}-runtime"
LICENCES = "Licences.txt"


def work(system: str) -> Path:
    return ROOT / "build" / system


def assets(system: str) -> Path:
    """The icons and licence texts, which are made while freezing."""
    return work(system) / "assets"


def bundle(system: str) -> Path:
    """The frozen application."""
    return work(system) / (f"{PRODUCT}.app" if system == "macos" else COMMAND)
