"""The rules of a campaign. They change a `Campaign` in memory, and read no file."""
