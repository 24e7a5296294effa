"""What a cell may hold, and the runner that calls a function on it. The functions themselves are in `catalogue`."""
