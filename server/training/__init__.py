"""Makes the ultimate tic-tac-toe network's weights from self-play. See docs/engine.md."""
