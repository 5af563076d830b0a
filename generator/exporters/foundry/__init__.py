"""Foundry VTT: a module of compendium packs. Documents are in the v13 format, which v14 migrates."""
