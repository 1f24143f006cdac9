"""Makes the AI's files: ultimate's weights, book and puzzles, and blackjack's values."""
