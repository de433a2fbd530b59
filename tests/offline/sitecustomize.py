"""Python runs this in every process that a test starts, through PYTHONPATH."""

import gc

import loopback_only

loopback_only.install()
gc.set_threshold(50_000)  # searching for garbage is a tenth of a process's start
