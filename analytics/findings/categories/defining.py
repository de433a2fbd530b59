"""Learns a defined category again. Only an admin's action does, so its meaning never drifts."""

import numpy as np
from django.db import transaction

from analytics.findings.categories import labels_stage, stored
from analytics.methods.categories.packing import pack
from analytics.models import Definition
from common import clock

FEWEST_ARTICLES = 50


def learn(
    definition: Definition, ids: np.ndarray, holds: np.ndarray, stands_for: np.ndarray
) -> bool:
    """Learns from a pool of articles. False if they teach nothing; only the answers count then."""
    from analytics.methods.categories import defining

    said = dict(definition.answers.values_list("article", "belongs"))
    answers = np.array([said.get(id, defining.UNANSWERED) for id in ids.tolist()], int)
    marked = (answers == 1) | (holds.any(axis=1) & (answers != 0))
    definition.learnt, definition.arrays, definition.questions = None, b"", ids[:0]
    if marked.any() and len(ids) >= FEWEST_ARTICLES:
        texts = stored.article_texts(ids.tolist())
        lesson = defining.learn(texts, holds, stands_for, answers)
        definition.learnt, definition.arrays = clock.now(), pack(vars(lesson.detector))
        definition.questions = ids[lesson.questions]
    with transaction.atomic():
        definition.save(update_fields=["learnt", "arrays", "questions"])
        labels_stage.STAGE.outdate_all()
    return definition.learnt is not None
