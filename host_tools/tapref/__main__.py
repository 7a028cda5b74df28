"""`python -m tapref`."""

import sys

from tapref.cli import main

sys.exit(main())
