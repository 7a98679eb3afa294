"""Phỏm, also called Tá lả: a rummy of the north that is over in four rounds."""
