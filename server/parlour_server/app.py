"""Everything between the sockets and the database: the core, and a line for each feature."""

from parlour_server.core.core import Core
from parlour_server.lobby.install import install_lobby
from parlour_server.players.install import install_players
from parlour_server.results.install import install_results
from parlour_server.rooms.install import install_rooms
from parlour_server.study.install import install_study
from parlour_server.tournaments.install import install_tournaments


class App:
    def __init__(self, core: Core, host_key: str, server_key: str | None) -> None:
        self.core = core
        self.players = players = install_players(core, host_key, server_key)
        self.rooms = rooms = install_rooms(core, players)
        self.results = results = install_results(core, players, rooms)
        self.lobby = lobby = install_lobby(core, players, rooms, results)
        install_study(core, players, rooms, results)
        self.tournaments = install_tournaments(core, players, rooms, results, lobby)
        core.transaction.commit()

    def health(self) -> dict[str, int | str]:
        rooms = self.rooms.live.by_code.values()
        return {
            "status": "ok" if self.core.transaction.is_saving else "cannot save",
            "players": len(self.core.online.peers),
            "rooms": len(rooms),
            "playing": sum(room.running for room in rooms),
        }

    def close(self) -> None:
        """Stop the rooms as they stand."""
        self.rooms.live.save_clocks()
        self.core.transaction.close()
        self.core.clock.stop()
        self.core.thinker.close()
