import shutil

from tests.builders import require
from tests.window.test_processes import python


def test_a_real_pointer_drags_an_answer_a_vehicle_and_a_condition():
    require(shutil.which("xvfb-run") and shutil.which("xdotool"), "xvfb and xdotool")
    screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24")
    run = python(
        "-m", "tests.targets.pointer_session", before=screen, QT_QPA_PLATFORM="xcb", WAYLAND_DISPLAY=None
    )
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr
    assert run.stdout.splitlines() == [
        '[Sex] = "Female"',
        '[Sex] = "Female" and reads any of ([Vogue])',
        'reads any of ([Vogue]) and [Sex] = "Female"',
    ]
