"""Reads users' files of articles. Every command that takes such a file goes through `read`."""

from crawler.importers.files import read
from crawler.importers.problems import BadRow, Refused
from crawler.importers.reading import Reading
from crawler.importers.rows import Row

__all__ = ["BadRow", "Reading", "Refused", "Row", "read"]
