from parlour_server.games.blackjack.game import Blackjack

GAME = Blackjack()
