"""Seats, turns, clocks and the lobby. All synchronous: time, chance and links are handed in."""
