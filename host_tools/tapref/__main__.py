"""`python -m tapref`."""

import sys

from tapref.cli import main

if __name__ == "__main__":
    sys.exit(main())
