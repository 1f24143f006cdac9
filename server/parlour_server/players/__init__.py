"""Names, signing in, hosts and moderation."""
