"""What a person can do on a server, and what to ask them first. Screens and plain mode show it."""
