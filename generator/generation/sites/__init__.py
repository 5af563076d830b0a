"""Site generation: a plan becomes cells, outlines, openings and furniture."""
