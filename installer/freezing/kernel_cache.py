"""Where numba keeps the frozen program's compiled kernels.

Left to itself, numba names the folder after the working directory and ties the kernels to one executable,
so it would compile again for each folder that a project is opened from.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import _CacheLocator
from platformdirs import user_cache_path


@cache
def build_id() -> str:
    return Path(__file__).with_name("build-id").read_text(encoding="ascii")


class FrozenLocator(_CacheLocator):
    """One folder in the user's cache, whose kernels hold for as long as the build is the same."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._function = function
        self._py_file = source

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "FrozenLocator":
        return cls(py_func, py_file)

    def get_cache_path(self) -> str:
        return str(user_cache_path("mediaplanner", appauthor=False) / "kernels" / self._function.__module__)

    def get_source_stamp(self) -> str:
        return build_id()

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)
