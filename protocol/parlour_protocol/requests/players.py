from parlour_protocol.requests.core import Count, Moderation, Name, Request, Token, Word


class Hello(Request):
    protocol: int
    name: str
    token: Token | None = None
    password: str | None = None
    code: Word | None = None  # From `carry`. It stands for the name and the token.
    host_key: Token | None = None
    browser: Token | None = None  # The same for all its names, so that a mute or a ban follows.
    pin: Word | None = None  # In place of a token that the server knows.
    ask: bool = False  # To have `token` approved for a name that is taken.


class Recognise(Request):
    """Asks a server with an unknown key to show that it is the one that took this name's token."""

    name: Name
    proof: Token


class Carry(Request):
    pass


class Pin(Request):
    pin: Word  # Empty, to have none.


class Approve(Request):
    id: Count
    accept: bool = True


class Devices(Request):
    pass


class SignOut(Request, tag="sign_out"):
    id: Count


class Roster(Request):
    search: Name = ""
    after: Count = 0


class Unlock(Request):
    host_key: Token | None = None
    code: Word | None = None  # From `host_code`.


class HostCode(Request, tag="host_code"):
    pass


class Ignore(Request):
    name: Name
    on: bool = True


class Moderate(Request):
    action: Moderation
    name: Name | None = None
    room: Word | None = None
    id: Count | None = None
    name_only: bool = False  # A ban that holds off no one else at that address.
    to: Name | None = None


class Sharing(Request):
    name: Name


class Restrictions(Request):
    pass
