"""One room: joining, play, timers and the AI's turns."""
