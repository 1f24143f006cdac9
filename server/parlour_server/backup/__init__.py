"""`parlour backup` and `parlour restore`."""
