"""Reads users' files of articles. Every command that takes such a file goes through `read`."""

from crawler.importers.files import read
from crawler.importers.rows import BadRow, Refused, Row

__all__ = ["BadRow", "Refused", "Row", "read"]
