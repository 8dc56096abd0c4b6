"""Personal data to markers. Internal."""
