from parlour_server.games.craps.game import Craps

GAME = Craps()
