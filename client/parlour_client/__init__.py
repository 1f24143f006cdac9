"""The Parlour client. The names here are its whole public Python interface."""

from parlour_client.net.connection import Connection
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State

__all__ = ["CannotConnect", "Connection", "LinkLost", "Refusal", "State"]
