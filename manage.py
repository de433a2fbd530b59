#!/usr/bin/env python
from trendsite.cli import main

if __name__ == "__main__":
    main()
