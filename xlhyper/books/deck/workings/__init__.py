"""The steps on the Workings sheet, from the Deck table to the figures that the other sheets show."""
