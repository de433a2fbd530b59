"""Python runs this in every process that a test starts, through PYTHONPATH."""

import loopback_only

loopback_only.install()
