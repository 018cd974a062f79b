"""What goes into the bundle that PyInstaller cannot find by following imports."""

import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from installer import layout
from installer.freezing import BUILDING
from mediaplanner.domain.version import PRODUCT, VERSION

PACKAGE = layout.ROOT / "mediaplanner"


def sources() -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*.py") if path.stem != "__main__")


def modules() -> list[str]:
    """Every module of the product, since the panels and the Python interface are imported by name."""
    paths = (path.relative_to(layout.ROOT).with_suffix("") for path in sources())
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def data_files() -> list[tuple[str, str]]:
    """Pairs of a source and its folder in the bundle. Resources and docs go where the wheel has them."""
    others = (path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".py")
    return [
        *((str(layout.ROOT / name), f"{PACKAGE.name}/{name}") for name in ("resources", "docs")),
        *(
            (str(path), str(path.parent.relative_to(layout.ROOT)))
            for path in others
            if path.parent.name != "__pycache__"
        ),
    ]


def compiled_kernels(assets: Path) -> tuple[str, str]:
    """In a process of its own, since numba reads its settings on import."""
    kernels = assets / "kernels"
    shutil.rmtree(kernels, ignore_errors=True)
    environment = {
        **os.environ,
        BUILDING: str(kernels / secrets.token_hex(6)),
        "QT_QPA_PLATFORM": "offscreen",
    }
    command = [sys.executable, "-m", "installer.freezing.precompile"]
    subprocess.run(command, check=True, env=environment, cwd=layout.ROOT)
    return str(kernels), "installer/freezing/kernels"


def windows_version(program: str) -> Any:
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
