"""The websocket shell around the rooms."""
