"""`python -m pens`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:  # or a student's signal.py here would stand in for Python's own
        sys.path.append(sys.path.pop(0))

    from ._cli import main

    sys.exit(main())
