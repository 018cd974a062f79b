"""Reach and frequency: the Full-Binomial and Corr-Binomial models."""
