"""The Parlour client. The names here are its whole public Python interface."""

from parlour_client.connection import Connection
from parlour_client.dial import CannotConnect
from parlour_client.link import LinkLost
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State

__all__ = ["CannotConnect", "Connection", "LinkLost", "Refusal", "State"]
