"""Sâm lốc: a quick climbing game of the north, with ten cards each and no ranking of suits."""
