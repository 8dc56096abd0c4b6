"""Population, strata and draws. Internal."""
