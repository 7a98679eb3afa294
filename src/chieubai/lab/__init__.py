"""This package holds the tools for bot authors: the arena, training, puzzle mining and PettingZoo."""
