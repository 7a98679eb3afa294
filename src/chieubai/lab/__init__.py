"""Matches, training and benchmarks."""
