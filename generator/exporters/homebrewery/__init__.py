"""Homebrewery V3: one Markdown file, with explicit page breaks because Homebrewery does not paginate."""
