"""The add-in for Excel on Windows: its VBA, the Python that answers it, and installing both."""
