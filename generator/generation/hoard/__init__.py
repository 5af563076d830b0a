"""Generation and re-rolling of hoards."""
