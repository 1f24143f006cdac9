"""Staying connected to a server. Nothing here knows of a screen or a game."""
