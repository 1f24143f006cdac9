"""The whole server, driven from one seed. docs/design.md tells how to run it."""
