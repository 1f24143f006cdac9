"""The Parlour server. Its interface is the `parlour-server` command and the wire protocol."""
