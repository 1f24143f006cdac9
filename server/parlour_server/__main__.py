from parlour_server import process

process.favour_the_event_loop()  # Already, since collecting takes a tenth of the imports' time.

from parlour_server.cli import main  # noqa: E402

main()
