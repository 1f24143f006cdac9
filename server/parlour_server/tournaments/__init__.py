"""Formats, seating, absence and tables."""
