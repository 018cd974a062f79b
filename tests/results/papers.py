"""Published figures, in the forms in which a planner would enter them."""

import numpy as np

# Santini's correlations between ten magazines, in per cent, laid out as a staircase.
SANTINI = [
    [1, 2, 2, 5, 0, 2, 1, 2, 3],
    [35, 1, 5, 12, 2, 1, 23, 27],
    [3, 4, 12, 1, 0, 28, 32],
    [0, 0, 7, 2, 2, 2],
    [9, 1, 0, 4, 4],
    [0, 0, 16, 15],
    [0, 1, 2],
    [2, 3],
    [41],
]
TITLES = "ABCDEFGHIJ"
SANTINI_STAIRCASE = "\n".join(
    ["\t".join(["Rho", *TITLES[1:]])]
    + ["\t".join([""] * at + [TITLES[at], *map(str, row)]) for at, row in enumerate(SANTINI)]
)
SANTINI_PAIRS = {
    (TITLES[at], TITLES[at + 1 + step]): value / 100
    for at, row in enumerate(SANTINI)
    for step, value in enumerate(row)
}

# Danaher and Hardie (2005): households by purchases of bacon and eggs, and readers by issues of two titles.
BACON_EGGS = "254 115 42 13 6 / 34 29 16 6 1 / 8 8 3 3 1 / 0 0 4 1 1 / 1 1 1 0 0"
MAGAZINES = (
    "2463 20 17 8 8 3 52 / 35 2 2 0 0 0 2 / 44 2 0 0 1 0 1 / 14 0 2 1 1 0 0 / 16 0 0 0 0 0 2 / "
    "7 0 0 0 0 0 0 / 262 2 3 4 3 1 22"
)


def cells_as_csv(table):
    """A row for each occupied cell of a two-way table, weighted by its count."""
    counts = np.array([row.split() for row in table.split("/")], dtype=int)
    rows = [f"{first},{second},{count}" for (first, second), count in np.ndenumerate(counts) if count]
    return "\n".join(["First,Second,weight", *rows])
