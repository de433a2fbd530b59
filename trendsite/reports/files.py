"""Names the files in which a report can be had."""

from trendsite.reports.handout import Handout
from trendsite.reports.workbook import workbook

KINDS = {"slides": "pptx", "workbook": "xlsx"}


def written(handout: Handout, which: str) -> bytes:
    if which == "workbook":
        return workbook(handout)
    from trendsite.reports.slides import slides

    return slides(handout)
