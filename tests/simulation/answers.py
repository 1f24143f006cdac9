"""As the players see it: each request has one answer, and no answered move is lost or doubled."""

from collections import defaultdict

ON_A_THREAD = ("hint", "review", "analyse", "puzzle", "pick", "retry")
ON_A_THREAD += ("standings", "tonight", "player", "roster", "pin", "moderate", "hello")


class Answers:
    def __init__(self):
        self._latest = defaultdict(dict)  # By room, and name: the last state that was seen.
        self._applied = defaultdict(set)  # By room: each name and `n`.

    def check(self, link, message):
        """Returns the request that this answers, if any."""
        request = None
        if "ref" in message:
            assert message["ref"] in link.unanswered, f"a second answer: {message}"
            request = link.unanswered.pop(message["ref"])
        assert message.get("code") != "server_error", f"a fault, at {request}"
        if message["type"] == "state":
            self._check_state(link.person.name, message, request)
        return request

    def forget_room(self, code):
        """Its code has gone to a new room."""
        self._latest.pop(code, None)
        self._applied.pop(code, None)

    def check_none_is_owed(self, links, machine, even_on_a_thread=False):
        queued = {caller.ref for _, _, caller in machine.core.transaction._queued if caller}
        for link in links:
            for ref, request in link.unanswered.items():
                if ref in queued:
                    continue
                assert request["type"] in ON_A_THREAD and not even_on_a_thread, (
                    f"no answer to {request}"
                )

    def check_up_to_date(self, links, machine):
        for link in links:
            if link.player:
                room, state = machine.app.rooms.live.room_of(link.player.id), link.state
                seen = state and (state["room"], state["version"])
                assert seen == (room and (room.code, room.version)), f"{link.player} sees {state}"

    def _check_state(self, name, state, request):
        latest, applied = self._latest[state["room"]], self._applied[state["room"]]
        before, latest[name] = latest.get(name, state), state
        assert state["version"] >= before["version"], f"lost: {state} after {before}"
        assert state["acted"] >= before["acted"], f"lost: {state} after {before}"
        if state["version"] == before["version"]:
            assert state["view"] == before["view"], f"changed: {state} after {before}"
        if state.get("applied"):
            assert (name, request["n"]) not in applied, f"doubled: {request}"
            applied.add((name, request["n"]))
