"""Holds the benchmarks that `chieubai bench` runs, and the servers, browsers and players that they drive."""
