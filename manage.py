#!/usr/bin/env python3
"""The `facetry` command, for use in a checkout."""

from browser.cli import main

if __name__ == "__main__":
    main()
