"""What a server sends: answers, which carry a `ref`, and pushes, which do not."""

from parlour_protocol.replies.core import *
from parlour_protocol.replies.lobby import *
from parlour_protocol.replies.players import *
from parlour_protocol.replies.results import *
from parlour_protocol.replies.rooms import *
from parlour_protocol.replies.study import *
from parlour_protocol.replies.tournaments import *

REPLIES = tuple(Reply.__subclasses__())
