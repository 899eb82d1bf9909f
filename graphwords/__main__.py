"""`python -m graphwords` is the `graphwords` command."""

from graphwords.cli import main

main(prog_name="graphwords")
