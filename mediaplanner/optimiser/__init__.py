"""The search for the best plan within a budget and a set of limits."""
