"""This package grades moves, and builds reviews, skill and puzzles on those grades, over any game's evaluator.

Like a CPU, the coach judges from a View alone.
"""
