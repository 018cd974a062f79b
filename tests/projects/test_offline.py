from tests.processes import python

# Python's sockets raise audit events. Qt's live in its network module, which must never be loaded.
WATCHED_SELF_TEST = """
import sys
used = []
sys.addaudithook(lambda event, _: event.startswith(("socket.", "urllib.")) and used.append(event))
from mediaplanner.cli import main
sys.argv[1:] = ["self-test"]
code = main()
used = [event for event in used if event != "socket.gethostname"]
print(code, used, "PySide6.QtNetwork" in sys.modules)
"""


def test_a_whole_session_opens_no_network_connection():
    ran = python("-c", WATCHED_SELF_TEST)
    assert ran.stdout.splitlines()[-1:] == ["0 [] False"], ran.stderr
