"""Each game's options, moves, events and view."""
