"""The `parlour` command: its arguments, and starting what they ask for."""

from parlour_client.cli.running import main

__all__ = ["main"]
