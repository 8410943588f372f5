"""`python -m trickrules` is the `trickrules` command."""

from trickrules.cli.main import main

main()
