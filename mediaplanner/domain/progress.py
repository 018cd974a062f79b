"""The handle through which long work reports its progress and learns that it is no longer wanted."""


class Cancelled(Exception):
    """Raised inside a job that was stopped or superseded."""


class Progress:
    """This base ignores reports and never cancels; a job's handle overrides both."""

    def check(self) -> None:
        """Raise `Cancelled` if the work is no longer wanted."""

    def report(self, done: float, doing: str = "") -> None:
        """Say that the share `done` (0..1) is finished. Raises `Cancelled` like `check`."""
        self.check()

    def offer(self, interim: object) -> None:
        """Hand over a result so far, of the same type as the final one."""


SILENT = Progress()
