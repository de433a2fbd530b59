"""A tree of topics for each slice of time, continued from the last (Tu et al. 2016).

`published` is the paper's method. `leaves` and `branches` are the form that the product uses.
"""
