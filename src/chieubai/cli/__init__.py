"""Defines the commands of `chieubai`. Each command's docstring is its `--help` text."""
