"""What every game shares: deals, views, events, refusals, rules as data, and records."""
