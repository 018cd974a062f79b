"""Reach against real counts, for our models and their rivals: `python -m benchmarks.accuracy`."""
