"""`python -m tusen_scorer` is the command `tusen`."""

from tusen_scorer.cli import main

if __name__ == "__main__":
    main()
