"""The optimiser against exhaustive search, HiGHS, the clock and held-out readers."""
