from blicket.cli import main

main()
