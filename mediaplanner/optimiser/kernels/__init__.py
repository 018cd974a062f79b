"""The compiled inner loops. A plan is `levels`: the insertions added in each vehicle, by position.

numba's cache does not notice a change in another file: after editing an `inner` function, delete __pycache__.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and let the window run meanwhile."""
    return cast(F, njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function))


def inner(function: F) -> F:
    """A function that only kernels call. It needs no way in from Python, which is slow to compile."""
    return cast(F, njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))
