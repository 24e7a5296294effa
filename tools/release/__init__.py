"""Building the downloads: `python run.py release`."""
