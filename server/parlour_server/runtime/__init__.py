"""What makes a change to a room safe, known and live. Synchronous, with time handed in."""
