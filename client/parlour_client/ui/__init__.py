"""A small toolkit over prompt_toolkit: a canvas, key tables, and screens that stack."""
