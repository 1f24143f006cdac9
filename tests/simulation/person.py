"""Someone who asks for anything at all, though mostly for what makes sense."""

import msgspec

from parlour_protocol import codec
from parlour_protocol.requests import REQUESTS
from parlour_server.games import GAMES
from support.house import HOST_KEY
from support.moves import candidate
from support.random_play import VARIANTS

NAMES = ["Host", "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
BOARDS = [variant for variant in VARIANTS if GAMES[variant[0]].two_sided]
# So wide that a secret is nothing like any other number in a message.
WIDE_RANGE = {"low": 100_000_000, "high": 999_999_999, "tries": 3}

OFTEN = {"create": 14, "match": 8, "join": 14, "seat": 6, "leave": 10, "rematch": 10}
OFTEN |= {"takeback": 8, "challenge": 6, "answer": 8, "enter": 12, "start": 4, "organise": 2}
OFTEN |= {
    "hint": 3,
    "resume": 6,
    "resign": 3,
    "park": 3,
    "moderate": 6,
    "move": 6,
    "cancel": 0.1,
    "finish": 0.2,
    "review": 0.3,
}
WEIGHTS = dict.fromkeys(codec.by_tag(REQUESTS), 1) | OFTEN
# A run that is spread over every kind of request seldom gets far into any, so a seed has a focus.
FOCUSES = ["everything", "tournaments", "tables"]
IN_TOURNAMENTS = WEIGHTS | {"organise": 8, "enter": 70, "start": 30, "withdraw": 8, "resume": 20}
TABLES = [variant for variant in VARIANTS if GAMES[variant[0]].about.kind == "table"]
OFFERS = {"rematch": "rematch", "claim": "claim", "sit": "seat", "invite": "seat"}
MODERATION = ["mute", "unmute", "kick", "ban", "unban", "close", "end", "demote", "rename"]


class Link:
    """A connection, as the server sees one."""

    def __init__(self, person):
        self.person, self.address = person, f"10.0.0.{NAMES.index(person.name)}"
        self.player = self.state = self.browser = None
        self.is_host = self.has_host_key = self.is_screen = self.is_browser = False
        self.cookie, self.label, self.device, self.is_private = None, "A terminal", 0, True
        self.is_open = True
        self.unanswered = {}  # By ref.

    def deliver(self, reply):
        if self.is_open:
            self.person.world.arriving.append((self, codec.encode(reply)))

    def charge(self, messages):
        pass

    def is_silent(self):
        return False

    def hang_up(self, code, message):
        self.is_open = False
        self.person.world.machine.clock.call_soon(self.drop)

    def drop(self):
        self.is_open = False
        self.person.world.machine.core.dispatch.disconnect(self)


class Person:
    def __init__(self, world, name):
        self.world, self.name, self.dice = world, name, world.dice
        self.token = f"token of {name}".ljust(32, ".")
        self.link = self.last_move = None
        self.is_known, self.approvals = False, [1]
        self.codes, self.results, self.challenges = ["BCDF"], [1], [1]  # That they know of.

    def hear(self, link, message):
        match message["type"]:
            case "state":
                link.state = message
                for known, news in ((self.codes, "room"), (self.results, "result")):
                    if message.get(news, known[-1]) != known[-1]:
                        known.append(message[news])
            case "left":
                link.state = None
            case "welcome":
                self.is_known = True
            case "approval":
                self.approvals.append(message["id"])
            case "host_code":
                self.world.host_code = message["code"]
            case "challenge":
                self.challenges.append(message["id"])

    def act(self):
        if not (self.link and self.link.is_open) or self.dice.random() < 0.002:
            self.link = Link(self)  # Sometimes a second one, which replaces the first.
        state, luck = self.link.state, self.dice.random()
        if not self.link.player:
            request = self._request("hello")
        elif self.name == "Host" and luck > 0.96:
            request = self._request("moderate")
        elif luck < 0.03 and self.last_move:
            request = self.last_move
        elif luck < 0.06 and state and "takeback" in state.get("can", ()):
            request = self._request("takeback")
        elif luck < 0.85 and state and state["you"] in state["to_act"]:
            request = self.last_move = self._move(state)
        elif luck < 0.5 and state and (offers := OFFERS.keys() & state.get("can", ())):
            request = self._request(OFFERS[max(offers)])
        else:
            weights = IN_TOURNAMENTS if self.world.focus == "tournaments" else WEIGHTS
            request = self._request(*self.dice.choices(list(weights), weights.values()))
        self._send(request)

    def _send(self, request):
        self.link.unanswered[self.world.steps] = request
        frame = msgspec.msgpack.encode(request | {"ref": self.world.steps})
        self.world.machine.core.dispatch.receive(self.link, codec.decode_request(frame))

    def is_waiting(self):
        state = self.link and self.link.is_open and self.link.state
        return state and state["status"] == "playing" and state["you"] not in state["to_act"]

    def _move(self, state):
        game, dice = GAMES[state["game"]], self.dice
        move = candidate(game.name, view := state["view"], dice)
        if view.get("can") and dice.random() < 0.7:
            move |= {"action": dice.choice(view["can"])}
            move |= {"amount": 100_000 if move["action"] == "buy_in" else 3000}
        if (room := self.world.machine.rooms.get(state["room"])) and room.running:
            if game.two_sided and dice.random() < 0.9:
                move = msgspec.to_builtins(dice.choice(game.legal_moves(room.log.state)))
            elif game.name == "guess" and dice.random() < 0.2:
                move = {"number": room.log.state.secret}
                self.world.secrets.tell(self, move["number"])
        return {"type": "move", "room": state["room"], "move": move, "n": state["acted"]}

    def _request(self, kind):
        dice, world, state = self.dice, self.world, self.link.state
        pick, friend = dice.choice, dice.choice(world.people)
        variants = TABLES if world.focus == "tables" else VARIANTS
        is_board = kind == "analyse" or (kind == "organise" and dice.random() < 0.5)
        game, options = pick(BOARDS if is_board else variants)
        tournament = pick([*world.machine.app.tournaments.by_id, 1])
        fields = {
            "type": kind,
            "room": state["room"] if state else pick(self.codes[-3:]),
            "game": game,
            "options": WIDE_RANGE if game == "guess" else options,
            "clock": pick([None, None, 10, 60]),
            "days": pick([None] * 7 + [1]),
            "name": friend.name,
            "id": pick(self.results[-5:]),
            "text": "Hello",
            "token": self.token,
            "accept": dice.random() < 0.8,
        }
        match kind:
            case "hello":
                key = HOST_KEY if self.name == "Host" else None
                fields |= {"protocol": 1, "name": self.name, "host_key": key}
                if self.is_known and dice.random() < 0.1:  # On a new device.
                    fields |= {"ask": True, "token": f"{self.token} {dice.randrange(3)}"}
            case "create":
                others = pick([["open"], ["open"], ["ai:easy"], ["me"], ["open", "ai:easy"]])
                fields |= {"seats": [pick(["me"] * 19 + ["ai:easy"]), *others]}
                fields |= {"private": dice.random() < 0.2, "hints": dice.random() < 0.3}
            case "join":
                code = pick([friend.codes[-1], friend.codes[-1], pick(self.codes[-6:])])
                world.secrets.tell(self, code)
                fields |= {"room": code, "watch": dice.random() < 0.25}
            case "seat":
                fields |= {"seat": dice.randrange(3), "who": pick(["me", "ai:easy"])}
            case "move":
                return self._move(state) if state and state["view"] else {"type": "ping"}
            case "answer":
                fields |= {"id": self.challenges[-1]}
            case "organise":
                formats = {"format": "knockout"}, {"format": "round_robin"}
                formats += ({"format": "timed", "seconds": pick([20, 600])},)
                in_rounds = {"format": "rounds", "rounds": 3}
                fields |= pick(formats) if GAMES[game].two_sided else in_rounds
                fields |= {"starts_in": pick([None, None, 30])}
            case "extend":
                fields |= {"id": tournament} | pick([{"seconds": 10}, {"rounds": 1}])
            case "rest" | "pause" | "finish":
                fields |= {"id": tournament}
            case "enter" | "withdraw" | "start" | "cancel" | "resume" | "tournament" | "csv":
                fields |= {"id": tournament, "ai": pick([None, None, None, "easy"])}
                fields |= {"name": pick([None, None, friend.name])}
            case "moderate":
                world.secrets.tell(self, friend.codes[-1])
                fields |= {"action": pick(MODERATION), "room": friend.codes[-1], "id": tournament}
                fields |= {"to": pick([friend.name.upper(), friend.name])}
                banned = world.machine.look("SELECT name FROM players JOIN bans ON id = player")
                fields |= {"action": "unban", "name": banned[0][0]} if banned else {}
            case "season":
                fields |= {"name": pick([None, f"Season {world.steps}"])}
            case "standings":
                fields |= pick([{}, {"period": "week"}, {"season": 1, "game": None}])
            case "pin":
                fields |= {"pin": ""}  # A real one takes longer to hash than hundreds of steps.
            case "approve":
                fields |= {"id": self.approvals[-1]}
            case "sign_out":  # Not the first, or they could never come back.
                fields |= {"id": len(NAMES) + dice.randint(1, 20)}
            case "ignore":
                fields |= {"on": dice.random() < 0.2}
            case "unlock":
                fields |= pick([{"host_key": "wrong"}, {"code": world.host_code}])
            case "recognise":
                fields |= {"proof": "wrong"}
            case "upload":
                fields |= {"text": pick(["35 56 *", "5 1", "{"]), "after": pick([0, 0, 1])}
            case "pick":
                fields |= {"game": "tictactoe", "number": pick([None, 1, 2])}
            case "retry":
                fields |= {"at": pick(range(3)), "move": {"cell": 5}}
            case "analyse":
                fields |= {"text": "", "id": pick([None, fields["id"]]), "deepen": fields["accept"]}
            case "drill" | "chart":
                fields |= {"game": "blackjack", "options": {}}
            case "lesson":
                fields |= {"step": dice.randrange(3)}
            case "rematch":
                fields |= {"level": pick([None, None, None, "easy"])}
            case "puzzle":
                fields |= {"game": "ultimate", "id": dice.randint(1, 20)}
        return fields
