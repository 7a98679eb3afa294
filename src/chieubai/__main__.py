"""Runs the command line for `python -m chieubai`."""

from chieubai.cli.main import main

if __name__ == "__main__":
    main()
