"""A simulated survey with known answers, for a first look at the product and for tests."""

from mediaplanner.sample.products import PRODUCTS
from mediaplanner.sample.project import is_bare_sample, sample_project
from mediaplanner.sample.waves import sample_survey

__all__ = ["PRODUCTS", "is_bare_sample", "sample_project", "sample_survey"]
