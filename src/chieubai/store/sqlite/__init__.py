"""Keeps the store in one SQLite file."""
