"""Readers of the spell lists that `--import` accepts."""
