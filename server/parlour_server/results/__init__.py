"""Finished games: ratings, history, replays and reviews."""
