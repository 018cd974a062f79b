"""The loops that numba compiles. A frozen bundle must ship these as source, for numba's cache."""
