"""Sheets for games beyond Magic, and for any game at all."""
