"""A yardstick: Monte Carlo tree search with random playouts and a solver, and nothing learned."""
