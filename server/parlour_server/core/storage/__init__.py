"""SQLite: the connection, its files, and their formats."""
