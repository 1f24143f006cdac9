from parlour_server.games.craps.game import Craps

__all__ = ["Craps"]


GAME = Craps()
