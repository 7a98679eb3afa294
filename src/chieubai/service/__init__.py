"""Answers all that a player can ask for: tables, hints, reviews and history. It has no HTTP and no threads."""
