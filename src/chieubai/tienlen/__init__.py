"""The rules of Tiến lên."""
