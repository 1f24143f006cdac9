"""History, ratings, standings, replays and exports."""
