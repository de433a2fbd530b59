"""The first migration imports `now` from here, and a released migration is never edited."""

from common.clock import now

__all__ = ["now"]
