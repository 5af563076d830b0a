"""Site maps: one display list, written as SVG, PNG or Universal VTT."""
