from parlour_client.cli import main

main()
