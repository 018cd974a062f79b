"""The figures read from a distribution, against hand arithmetic."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import squareform

from mediaplanner.exposure.clustering import clustered_order
from mediaplanner.exposure.measures import Delivery
from mediaplanner.exposure.quintiles import quintiles

SHARES = np.array([0.5, 0.25, 0.15, 0.0, 0.1])


def test_every_measure_by_hand():
    delivery = Delivery(SHARES, people=2_000_000, cost=19_000)
    assert delivery.at_least == pytest.approx([1, 0.5, 0.25, 0.1, 0.1])
    assert (delivery.reach, delivery.reach_at(3), delivery.reach_at(5)) == pytest.approx((0.5, 0.1, 0))
    assert (delivery.grp, delivery.frequency, delivery.impressions) == pytest.approx((95, 1.9, 1_900_000))
    assert (delivery.cpm, delivery.cpp) == pytest.approx((10, 200))
    assert [delivery.cost_per_thousand_at(n) for n in (1, 2)] == pytest.approx([19, 38])
    assert [delivery.covering(share) for share in (0.4, 0.7, 0.99)] == [1, 2, 4]


def test_what_is_unknown_or_divides_by_nothing_is_blank():
    unprojected, unpriced = Delivery(SHARES, cost=5), Delivery(SHARES, people=5)
    assert (unprojected.impressions, unprojected.cpm, unpriced.cpm, unpriced.cpp) == (None,) * 4
    nobody = Delivery(np.array([1.0, 0.0]), people=10, cost=5)
    assert (nobody.frequency, nobody.cpm, nobody.cpp, nobody.cost_per_thousand_at(1)) == (None,) * 4
    assert quintiles(nobody.shares) == ()


@given(st.lists(st.integers(0, 9), min_size=2, max_size=12).filter(lambda counts: any(counts[1:])))
def test_quintiles_equal_people_lined_up_and_cut_in_five(counts):
    people = np.repeat(np.arange(len(counts)), 5 * np.array(counts))
    groups = people[people > 0].reshape(5, -1)
    for fifth, group in zip(quintiles(np.array(counts) / sum(counts)), groups, strict=True):
        assert (fifth.fewest, fifth.most) == (group.min(), group.max())
        assert (fifth.frequency, fifth.impressions) == pytest.approx(
            (group.mean(), group.sum() / groups.sum())
        )


@pytest.mark.parametrize("seed", range(5))
def test_every_cluster_of_scipys_average_linkage_stands_together(seed):
    correlations = np.corrcoef(np.random.default_rng(seed).standard_normal((25, 12)))
    place = np.argsort(clustered_order(correlations))
    assert sorted(place) == list(range(25))
    _, nodes = to_tree(linkage(squareform(1 - correlations, checks=False), "average"), rd=True)
    for node in nodes:
        assert np.ptp(place[node.pre_order()]) == node.count - 1
