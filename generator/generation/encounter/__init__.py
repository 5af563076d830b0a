"""Generation of encounters."""
