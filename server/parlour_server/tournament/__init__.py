"""One tournament, with no I/O. It is immutable: whatever is done to one returns another."""
