"""Intrinsic probabilities, their decomposition and their stability."""
