"""What Windows needs: the programs' version details, the per-user installer and the portable zip."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from installer import layout
from mediaplanner.domain.version import PRODUCT, VERSION

LARGEST_INSTALLER = 110_000_000


def version_info(program: str) -> Any:
    """What Explorer and Task Manager show of a program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        "ProductName": PRODUCT,
        "FileDescription": PRODUCT,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
    }
    british_unicode = (0x0809, 0x04B0)
    table = info.StringTable("080904B0", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", british_unicode)]),
        ],
    )


def pack() -> list[Path]:
    bundle = layout.bundle("windows")
    shutil.copy(layout.assets("windows") / layout.LICENCES, bundle)
    stem = f"{layout.COMMAND}-{VERSION}-windows"
    return [
        _installer(bundle, layout.DIST / f"{stem}-setup.exe"),
        _portable(bundle, layout.DIST / f"{stem}-portable.zip"),
    ]


def _installer(bundle: Path, made: Path) -> Path:
    defined = {
        "PRODUCT": PRODUCT,
        "VERSION": VERSION,
        "COMMAND": layout.COMMAND,
        "EXTENSION": layout.EXTENSION,
        "DOCUMENT": layout.DOCUMENT,
        "RUNTIME": layout.RUNTIME,
        "LICENCES": layout.LICENCES,
        "ASSETS": layout.assets("windows"),
        "BUNDLE": bundle,
        "OUTPUT": made,
        # NSIS for Windows comes with 32-bit installers only; a 64-bit Wine runs 64-bit ones only.
        "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
    }
    options = [f"-D{name}={value}" for name, value in defined.items()]
    subprocess.run([_makensis(), "-V2", "-WX", *options, layout.HERE / "windows.nsi"], check=True)
    if made.stat().st_size > LARGEST_INSTALLER:
        raise SystemExit(f"{made} is larger than {LARGEST_INSTALLER / 1e6:.0f} MB. Trim the bundle.")
    return made


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "NSIS"
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if found is None:
        raise SystemExit("The Windows installer needs NSIS 3 (on Debian: apt-get install nsis).")
    return found


def _portable(bundle: Path, made: Path) -> Path:
    with ZipFile(made, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(bundle.rglob("*")):
            archive.write(path, PRODUCT / path.relative_to(bundle))
    return made
