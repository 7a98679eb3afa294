"""All that a player can ask for: open tables, hints, reviews and history. No HTTP and no threads."""
