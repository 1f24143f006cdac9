"""One room, with no I/O. A room is immutable: whatever is done to one returns a `Change`."""
