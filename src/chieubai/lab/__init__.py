"""Matches and benchmarks."""
