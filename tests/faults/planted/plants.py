"""Shortens the product's waits, and lets a test arrange faults through files in $FAULTS.

pause-STAGE   The first process to be in the middle of this stage's writes renames the file to
              paused-STAGE-ITS_ID, and waits until that goes.
meet-STAGE/   After a batch, each worker waits here until two have come.
twice         Every message is sent twice.
poison        Reading an article raises if it has the word "poison" and a stage's name, as one.
              With "dies" after that, it kills the process.
bad-day       Saving the keywords of the day that it holds raises.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from dataclasses import replace
from datetime import timedelta
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models.signals import pre_save

from analytics.findings.search import packing_stage
from analytics.findings.search import stage as search
from analytics.findings.words import stage as words
from analytics.models import DayKeywords
from analytics.models import search as search_model
from analytics.pipeline import runner, stages
from analytics.store.vocabulary import Vocabulary
from common import backoff, leases

FAULTS = Path(os.environ["FAULTS"])
# These are stopped after their first batch, so that some of their work is saved and some is not.
MANY_BATCHES = ["words", "search", "labels", "keywords", "stories", "mixtures", "retention"]
BOOKKEEPING = ["common_lease", "common_incident", "analytics_stagerecord"]

current = threading.local()
begun = set()


def install():
    leases.TERM, leases.RENEW_SECONDS = timedelta(seconds=4), 0.5
    backoff.FIRST_WAIT = runner.PAUSE_AFTER_FAILURE = timedelta(seconds=2)
    runner.NIGHTLY_PAUSE_AFTER_FAILURE = timedelta(seconds=2)
    words.BATCH, words.THREADS, search.BATCH = 100, 1, 100
    packing_stage.LARGE_ARCHIVE["sqlite"], search_model.BLOCK = 0, 128  # or it would have no work
    if "serve" in sys.argv:
        import_module("trendsite.launcher").CHECK_SECONDS = 0.2
    multiprocessing.set_forkserver_preload(["before_analysts"])
    if background := sys.modules.get("trendsite.background.app"):
        background.TICK_SECONDS = 1
        if (FAULTS / "twice").exists():
            background.TICK_SECONDS = 2  # two schedulers then still send two ticks a second
            send = background.app.send_task
            background.app.send_task = lambda *a, **k: (send(*a, **k), send(*a, **k))[1]
    for name, stage in stages.declared().items():
        stages.declared()[name] = replace(stage, run=lambda s=stage: watched(s.name, s.run()))
    pre_save.connect(refuse_bad_day, DayKeywords)


def watched(name, batches):
    def pause_after_write(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        verb = sql.split()[0]
        wrote = verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount)
        due = name in begun or name not in MANY_BATCHES
        if wrote and due and not any(table in sql for table in BOOKKEEPING):
            pause(name)
        return result

    current.stage = name
    connection.execute_wrappers.append(pause_after_write)
    try:
        for units in batches:
            begun.add(name)
            meet(FAULTS / f"meet-{name}")
            yield units
    finally:
        connection.execute_wrappers.remove(pause_after_write)
        batches.close()


def pause(name):
    paused = FAULTS / f"paused-{name}-{os.getpid()}"
    try:
        (FAULTS / f"pause-{name}").rename(paused)
    except FileNotFoundError:
        return
    while paused.exists():
        time.sleep(0.05)


def meet(place):
    if place.exists():
        (place / settings.DATA_DIR.name).touch()
        while len(list(place.iterdir())) < 2:
            time.sleep(0.05)


def refuse_bad_day(instance, **_):
    if (FAULTS / "bad-day").exists() and (FAULTS / "bad-day").read_text() == str(instance.day):
        raise ValueError("A bad day")


def poison():
    from analytics.text import segmentation
    from trendsite.background import jobs

    def try_articles(stage, ids):
        current.stage = stage
        stages.declared()[stage].trial(ids)

    jobs.try_articles = try_articles

    def refusing(texts, stage):
        # As in the product, what trips the keywords also trips the learning of phrases.
        word = "poison" + {"phrases": "keywords"}.get(stage, stage)
        if any(word + "dies" in text for text in texts):
            os.kill(os.getpid(), signal.SIGKILL)
        if any(word in text for text in texts):
            raise ValueError("A bad article")
        return texts

    segment, tokens, spell = segmentation.segment_packed, search_model.tokens, Vocabulary.texts
    segmentation.segment_packed = lambda texts: segment(refusing(texts, "words"))
    search_model.tokens = lambda text: tokens(*refusing([text], "search"))
    Vocabulary.texts = lambda self, ids: refusing(spell(self, ids), current.stage)
