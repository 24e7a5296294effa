"""Reading and editing the formulas of a user's file."""
