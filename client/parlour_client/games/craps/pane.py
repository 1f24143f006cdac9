from parlour_client.games.craps.casino_pane import CasinoCrapsPane
from parlour_client.games.craps.classic_pane import CrapsPane

PANE = CrapsPane
VARIANTS = {"casino": CasinoCrapsPane}
