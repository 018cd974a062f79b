"""The macOS disk image: the application beside a link to Applications."""

import platform
import shutil
import subprocess
from pathlib import Path

from installer import layout
from mediaplanner.domain.version import PRODUCT, VERSION

IDENTIFIER = f"app.{layout.COMMAND}"
_PROJECT_TYPE = f"{IDENTIFIER}.project"

INFO_PLIST = {
    "CFBundleVersion": VERSION,
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": layout.DOCUMENT,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_PROJECT_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _PROJECT_TYPE,
            "UTTypeDescription": layout.DOCUMENT,
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": [layout.EXTENSION]},
        }
    ],
}


def pack() -> list[Path]:
    app, volume = layout.bundle("macos"), layout.work("macos") / "volume"
    shutil.rmtree(volume, ignore_errors=True)
    shutil.copytree(app, volume / app.name, symlinks=True)
    shutil.copy(layout.assets("macos") / layout.LICENCES, volume)
    (volume / "Applications").symlink_to("/Applications")
    made = layout.DIST / f"{layout.COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-volname", PRODUCT, "-srcfolder", volume, "-fs", "HFS+", "-format", "ULFO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, made], check=True)
    return [made]
