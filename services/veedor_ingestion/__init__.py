"""Files to canonical conversations. Internal."""
