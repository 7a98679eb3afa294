"""This package holds the evaluators behind Hard and the coach, for any game: trained nets with search, and rollouts.

Only this package knows of numba.
"""
