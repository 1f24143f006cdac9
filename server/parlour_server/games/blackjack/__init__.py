from parlour_server.games.blackjack.game import Blackjack

__all__ = ["Blackjack"]


GAME = Blackjack()
