"""Experiments on data whose intrinsic probabilities are known."""
