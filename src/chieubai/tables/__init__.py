"""A table over many deals: seats, purses, pacing, and the store."""
