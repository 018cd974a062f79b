"""Placing names beside points so that none covers another name, a point or the edge."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mediaplanner.domain.arrays import Floats

Box = tuple[float, float, float, float]

_GAP = 6.0
_POINT = 4.0
# Where a label's top left corner goes, in gaps and in its own size: right first, then the other sides.
_IN_GAPS = np.array(
    [(1, 0), (0.6, -0.5), (0, -0.9), (-1, 0), (0.6, 0.5), (-0.6, -0.5), (0, 0.9), (-0.6, 0.5)]
)
_IN_SIZES = np.array([(0, -0.5), (0, -1), (-0.5, -1), (-1, -0.5), (0, 0), (-1, -1), (-0.5, 0), (-1, 0)])


def place_labels(
    points: Floats, sizes: Mapping[int, tuple[float, float]], bounds: Box, most: int
) -> dict[int, Box]:
    """Boxes (left, top, right, bottom) for up to `most` of the points, (n, 2) in pixels.

    `sizes` gives the width and height of the labels wanted, the most important first. A label with no free
    place is left out.
    """
    taken = np.hstack([points - _POINT, points + _POINT])
    placed: dict[int, Box] = {}
    for point, size in sizes.items():
        corners = points[point] + _GAP * _IN_GAPS + _IN_SIZES * size
        boxes = np.hstack([corners, corners + size])
        is_inside = (boxes[:, :2] >= bounds[:2]).all(axis=1) & (boxes[:, 2:] <= bounds[2:]).all(axis=1)
        overlaps: Any = ((boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])).all(
            axis=2
        )
        overlaps[:, point] = False
        if len(free := np.flatnonzero(is_inside & ~overlaps.any(axis=1))):
            placed[point] = tuple(boxes[free[0]].tolist())
            taken = np.vstack([taken, boxes[free[0]]])
            if len(placed) == most:
                break
    return placed
