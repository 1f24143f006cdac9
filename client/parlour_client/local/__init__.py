"""This machine: its profile, the servers that it starts, and those nearby."""
