"""Hard, for any game: a net learned by self-play, and search on top of it."""
