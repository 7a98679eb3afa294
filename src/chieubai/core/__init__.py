"""Holds what every game shares: Deal and View, events, refusals, rules as data, records and the 52-card deck."""
