"""Measurements for developers, outside the wheel. docs/figures.md has the commands and results."""
