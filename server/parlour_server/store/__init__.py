"""SQLite. It keeps bytes for the rooms, and does not look inside them."""
