"""The real client, while its server or its link fails."""

import trustme

from support.terminal import ENTER


async def test_the_client_comes_back_by_itself_and_after_being_closed(
    terminal, server_process, wire
):
    server = await server_process()
    bob = await wire(server.url, "Bob")
    code = (await bob.ask("create", game="tictactoe", seats=["open", "me"]))["room"]
    ann = await terminal("join", server.url, code, "--name", "Ann")
    await ann.sees("Your turn")
    await ann.press("5", "Bob to play")
    await server.kill()
    await ann.sees("Reconnecting")
    await server.start()
    await ann.sees("Bob is away")

    ann.process.kill()
    await ann.ended()
    bob = await wire(server.url, "Bob", token=bob.welcome["token"])
    await bob.ask("move", room=code, move={"cell": 1})
    again = await terminal()
    await again.sees("Your turn: you are X", f"room {code}")
    await again.press("1", "That cell is taken")
    server.process.terminate()
    await again.sees("The host closed the server.")
    await server.ended()
    await server.start()
    await again.sees("Your turn")


async def test_a_password_is_asked_for_unseen_and_only_once(terminal, serve):
    url = (await serve(password="sesame")).url("127.0.0.1")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("has a password")
    await ann.press("wrong" + ENTER, "That is not")
    await ann.press("sesame", "••••••")
    await ann.press(ENTER, "Lobby")
    ann.type("q")
    assert await ann.ended() == 0 and b"sesame" not in ann.raw
    await (await terminal("join", url)).sees("Lobby")


async def test_a_host_enters_their_own_server_through_tls_and_a_password(terminal, tmp_path):
    pem = tmp_path / "server.pem"
    trustme.CA().issue_cert("attic.local").private_key_and_cert_chain_pem.write_to_path(pem)
    flags = "--host", "127.0.0.1", "--port", 0, "--cert", pem, "--name", "Ann"
    ann = await terminal("host", *flags, env={"PARLOUR_PASSWORD": "sesame"})
    await ann.sees("parlour join wss://127.0.0.1")
    ann.type("q")
    assert await ann.ended() == 0
