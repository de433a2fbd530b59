"""A tree of topics for each slice of time, continued from the last (after Tu et al. 2016)."""
