"""Rule checks and model passes. Internal."""
