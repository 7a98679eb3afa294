"""Hard, for any game: nets, search, and compiling a game's kernel. Only this package knows of numba."""
