"""Keeps the store in PostgreSQL, which any number of servers may share."""
