"""Frozen values that describe surveys, targets, rate cards, plans and projects."""
