"""Built-in content packs."""
