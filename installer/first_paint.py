"""`python -m installer.first_paint` times the Linux bundle from launch to the window's first paint.

It needs a display, such as xvfb-run gives.
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from installer import layout

LAUNCHES = 7
LIMIT_SECONDS = 1.5


def launch(home: str) -> float:
    program = layout.bundle("linux") / layout.COMMAND
    environment = {**os.environ, "MEDIAPLANNER_EXIT_AFTER_PAINT": "1", "MEDIAPLANNER_HOME": home}
    start = time.perf_counter()
    with subprocess.Popen([program], stdout=subprocess.PIPE, env=environment) as process:
        if b"painted\n" not in (process.stdout or ()):
            sys.exit("The window was never painted.")
        return time.perf_counter() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        seconds = [launch(home) for _ in range(LAUNCHES)]
    print(
        f"Launch to first paint: median {median(seconds):.2f} s of {LAUNCHES} launches "
        f"(first {seconds[0]:.2f} s, slowest {max(seconds):.2f} s; the limit is {LIMIT_SECONDS} s)"
    )
    return median(seconds) > LIMIT_SECONDS


if __name__ == "__main__":
    sys.exit(main())
