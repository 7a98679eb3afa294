"""Writes the app for phones: the client, Python for the browser, and our own Python, as plain files."""
