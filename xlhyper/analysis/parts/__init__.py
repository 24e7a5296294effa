"""A report as the tables that cells show. `catalogue.py` lists them."""
