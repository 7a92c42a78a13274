from satpuzzle.cli import main

main()
