"""High Card: the least that a game can be. It has no net, coach, lesson or pages, and no move that does nothing."""
