"""Matches between bots, with the server's own rules as the referee and no server."""
