"""These tiny games have the traits that no real game has yet. Each module also serves the conformance suite."""
