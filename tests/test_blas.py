from threadpoolctl import threadpool_info, threadpool_limits

import mediaplanner as mp
from mediaplanner.api.blas import one_blas_thread


def numpy_threads():
    return {library["num_threads"] for library in threadpool_info() if "numpy" in library["filepath"]}


def test_a_scripts_own_setting_comes_back_however_calls_overlap():
    with threadpool_limits(2):
        before = numpy_threads()
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert numpy_threads() == {1 for _ in before}
        second.__exit__(None, None, None)
        assert numpy_threads() == before
        mp.evaluate({"A": 0.2, "B": 0.1}, {"A": 2, "B": 1})
        assert numpy_threads() == before
