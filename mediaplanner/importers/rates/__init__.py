"""Rate cards as publishers and buyers lay them out."""

from mediaplanner.importers.rates.draft import RateCardDraft
from mediaplanner.importers.rates.parts import draft_card
from mediaplanner.importers.rates.sources import RateSheet, looks_like_rate_card, open_rates, pasted_rates

__all__ = ["RateCardDraft", "RateSheet", "draft_card", "looks_like_rate_card", "open_rates", "pasted_rates"]
