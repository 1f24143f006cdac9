"""What a client may ask. Each request gets exactly one answer, which echoes its `ref`."""

from parlour_protocol.requests.core import *
from parlour_protocol.requests.lobby import *
from parlour_protocol.requests.players import *
from parlour_protocol.requests.results import *
from parlour_protocol.requests.rooms import *
from parlour_protocol.requests.study import *
from parlour_protocol.requests.tournaments import *

_KINDS = Request.__subclasses__()
REQUESTS = tuple(each for kind in _KINDS for each in kind.__subclasses__() or [kind])
