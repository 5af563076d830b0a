"""The games in whose terms a record can be printed. Every conversion is a house ruling."""
