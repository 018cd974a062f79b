"""Prices as a script gives them."""

import pandas as pd

from mediaplanner.api.checks import by_vehicle, number_from
from mediaplanner.api.rates import Rates
from mediaplanner.domain.ratecard import Rate, RateCard
from mediaplanner.domain.survey import Survey


def rate_card_from(survey: Survey, costs: object) -> RateCard:
    """A RateCard, or the price of one insertion by vehicle name. None or NaN is no price."""
    costs = costs.card if isinstance(costs, Rates) else costs
    if costs is None or isinstance(costs, RateCard):
        return costs or RateCard()
    rates = (
        Rate(vehicle.id, number_from(price, f'The price of "{vehicle.name}"'))
        for vehicle, price in by_vehicle(survey, costs, "The costs").items()
        if pd.isna(price) is not True
    )
    return RateCard(rates=tuple(rates))
