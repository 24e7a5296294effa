"""A reader for each format of decklist, and what is inferred where a list is silent."""
