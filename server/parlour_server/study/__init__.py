"""Hints, analysis, reviews, puzzles and drills."""
