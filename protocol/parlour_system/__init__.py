"""What the client and the server both need of the machine that they run on."""
