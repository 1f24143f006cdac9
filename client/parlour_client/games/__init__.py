"""A folder for each game, with its `words.py` and its `pane.py`, and what those have in common."""
