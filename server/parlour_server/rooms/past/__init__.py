"""Finished games: results, standings, replays and reviews."""
