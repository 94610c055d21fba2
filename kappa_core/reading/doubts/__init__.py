"""What in a study may not be what it seems. Each doubt is for the user to settle."""
