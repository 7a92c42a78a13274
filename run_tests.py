#!/usr/bin/env python3
"""Run the tests, after installing what they need. Any arguments go to pytest."""

import sys

from run import ROOT, become

become("--directory", str(ROOT), "pytest", *sys.argv[1:])
