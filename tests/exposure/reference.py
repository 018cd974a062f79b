"""The method for one respondent, written slowly and plainly, sharing no code with the product."""

from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.stats import betabinom, binom


def own_counts(p, own, n):
    if own == 0 or p in (0, 1):
        return binom.pmf(np.arange(n + 1), n, p)
    return betabinom.pmf(np.arange(n + 1), n, p * (1 / own - 1), (1 - p) * (1 / own - 1))


def variance(shares):
    k = np.arange(len(shares))
    return shares @ k**2 - (shares @ k) ** 2


def covariances(p, n, rho, persistence):
    p, n = np.array(p), np.array(n)
    a, b, pairs = p[:, None], p[None], np.outer(n, n)
    free = rho * np.sqrt(a * (1 - a) * b * (1 - b))
    single = np.clip(free, np.maximum(a + b - 1, 0) - a * b, np.minimum(a, b) - a * b)
    return single * ((1 - persistence) * np.sqrt(pairs) + persistence * pairs) * (1 - np.eye(len(p)))


def calibrated(p, observed):
    """With one probability a vehicle, ρ is the observed correlation, or ±1 where no table could show that."""
    possible = covariances(p, np.ones(len(p)), observed, 0) / np.sqrt(np.outer(p * (1 - p), p * (1 - p)))
    return np.where(np.isclose(possible, observed), observed, np.sign(observed))


def lasting(persistence, own, rho):
    """The persistence of each pair, among vehicles that all have the same `own`."""
    return np.clip(max(own, 0.02) / (np.abs(rho) + 1e-30), own, max(persistence, own))


def unreached(counts, covariance):
    """Maximises H with a general-purpose optimiser."""
    zero = np.array([shares[0] for shares in counts])
    h, links = -np.log(zero), np.zeros_like(covariance)
    pull = [shares @ np.arange(len(shares)) / variance(shares) for shares in counts]
    for m, k in product(range(len(h)), repeat=2):
        neither = zero[m] * zero[k] * (1 + covariance[m, k] * pull[m] * pull[k])
        neither = np.clip(neither, max(zero[m] + zero[k] - 1, 1e-20), min(zero[m], zero[k]))
        shared = h[m] + h[k] + np.log(neither)
        apart = max((1 - shared / h[m]) * (1 - shared / h[k]), 0) if shared > 0 else 1
        links[m, k] = shared / (1 + np.sqrt(apart))
    best = minimize(
        lambda w: (w @ links @ w - h @ (w * (2 - w)), 2 * links @ w - 2 * h * (1 - w)),
        np.full(len(h), 0.5),
        jac=True,
        bounds=[(0, 1)] * len(h),
        tol=1e-14,
    )
    return max(np.exp(best.fun), 1 - (1 - zero).sum())


def picked(rest, k, going, wanted):
    """The linear chance by k that picks the mass `going` with a sum of k `wanted`, and its bounded form."""
    if rest.sum() < 1e-14:
        return np.zeros(len(k)), np.zeros(len(k))
    q, centre = going / rest.sum(), rest @ k / rest.sum()
    scatter = rest @ (k - centre) ** 2
    slope = np.clip((wanted - going * centre) / scatter, -100, 100) if scatter > 1e-14 else 0
    line = q + slope * (k - centre)
    chance = line.clip(0, 1)
    got = rest @ chance / rest.sum()
    if abs(got - q) < 1e-15:
        return line, chance
    return line, chance * q / got if got > q else chance + (1 - chance) * (q - got) / (1 - got)


def distribution(counts, covariance, nothing=None):
    """Add the vehicles in turn. Without `nothing`, the share unreached is left to the convolution."""
    total = np.ones(1)
    for m, own in enumerate(counts):
        k, x = np.arange(len(total)), np.arange(len(own))
        new, rest = np.zeros(len(total) + len(own) - 1), total.copy()
        for level in x[:-1]:
            going = own[level + 1 :].sum()
            excess = ((x - own @ x) * own)[level + 1 :].sum()
            wanted = going * (total @ k) + covariance[m, :m].sum() / variance(own) * excess
            line, chance = picked(rest, k, going, wanted)
            if level == 0 and nothing is not None:
                most = min(nothing + sum(1 - later[0] for later in counts[m + 1 :]), rest[0], own[0])
                stays = np.clip(rest[0] * (1 - line[0]), max(nothing, rest[0] - going), most)
                chance[0] = 1 - stays / rest[0]
                chance[1:] = picked(rest[1:], k[1:], going - rest[0] + stays, wanted)[1]
            new[level : level + len(total)] += rest * (1 - chance)
            rest = rest * chance
        new[x[-1] :] += rest
        total = new
    return total


def enumerated(p, advertisements):
    """Independent reading, by listing every combination of issues read."""
    shares = np.zeros(sum(advertisements) + 1)
    for read in product([False, True], repeat=len(p)):
        shares[np.dot(read, advertisements)] += np.where(read, p, 1 - np.array(p)).prod()
    return shares
