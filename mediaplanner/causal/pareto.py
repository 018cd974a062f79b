"""Pareto layers on two measures."""

from bisect import bisect_right

import numpy as np

from mediaplanner.domain.arrays import Floats, Ints

NO_LAYER = 0


def pareto_layers(x: Floats, y: Floats) -> Ints:
    """Each point's layer, from 1, with both measures maximised; NO_LAYER where either is NaN.

    No point beats one in layer 1 on one measure while matching it on the other; layer 2 is the same for
    the rest, and so on. Equal points share a layer.
    """
    layers = np.full(len(x), NO_LAYER)
    known = np.flatnonzero(~(np.isnan(x) | np.isnan(y)))
    points = sorted(zip(_rounded(-x[known]), _rounded(-y[known]), known.tolist(), strict=True))
    best_y: list[float] = []  # Of each layer so far, negated, so that it rises.
    previous, layer = None, 0
    for across, up, place in points:
        if (across, up) != previous:
            layer = bisect_right(best_y, up)
            best_y[layer : layer + 1] = [up]
        layers[place], previous = layer + 1, (across, up)
    return layers


def share_in_first_layer(x: Floats, y: Floats) -> Floats:
    """For (draws, points) of both measures, the share of the draws in which no point beats each point."""
    is_known = ~(np.isnan(x) | np.isnan(y))
    x, y = np.where(is_known, x, -np.inf), np.where(is_known, y, -np.inf)
    order = np.lexsort((-y, -x))
    x, y = np.take_along_axis(x, order, 1), np.take_along_axis(y, order, 1)
    unbeaten, is_new = np.ones(x.shape, dtype=bool), np.ones(x.shape, dtype=bool)
    unbeaten[:, 1:] = y[:, 1:] > np.maximum.accumulate(y, axis=1)[:, :-1]
    is_new[:, 1:] = (x[:, 1:] != x[:, :-1]) | (y[:, 1:] != y[:, :-1])
    first_alike = np.maximum.accumulate(np.where(is_new, np.arange(x.shape[1]), 0), axis=1)
    np.put_along_axis(unbeaten, order, np.take_along_axis(unbeaten, first_alike, 1), 1)
    return np.asarray((unbeaten & is_known).mean(axis=0))


def _rounded(values: Floats) -> list[float]:
    """To 36 bits, so that equal weights summed in another order still tie."""
    fraction, exponent = np.frexp(values)
    return list(np.ldexp(np.rint(np.ldexp(fraction, 36)), exponent - 36).tolist())
