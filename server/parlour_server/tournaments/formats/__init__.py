"""Seating and taking results, for each way in which a tournament is played."""
