"""The product's name and release."""

PRODUCT = "Media Planner"
VERSION = "1.0.0"
