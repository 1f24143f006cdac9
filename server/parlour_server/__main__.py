from parlour_server.cli import main

main()
