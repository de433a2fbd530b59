"""The appraisal of each article in a table."""

import numpy as np

from analytics.findings.appraisals.models import DayAppraisals
from analytics.methods.news.appraiser import APPRAISAL
from analytics.methods.news.reports import Reports
from analytics.store.table import ArticleTable


def appraisals(table: ArticleTable) -> np.ndarray:
    """Each article's APPRAISAL record, or zeros until it is appraised."""
    entries = table.columns.entries(DayAppraisals)
    found = np.zeros(len(table), APPRAISAL)
    for name, _type in APPRAISAL:
        found[name] = table.pick(entries[name])
    return found


def reports_of(table: ArticleTable, story: np.ndarray) -> Reports:
    return Reports(story, table.source, table.day, table.second, appraisals(table))
