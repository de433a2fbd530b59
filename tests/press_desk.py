"""Publishes a company's press with given tones, so that no test of reports rests on a guess."""

import numpy as np

from analytics.findings.search import stage as search_stage
from analytics.methods.tone.scale import TONES
from analytics.models import DayTones
from analytics.models.tones import TONE_COLUMNS
from crawler.models import CollectedDay
from tests.snapshots import built_once
from tests.story_desk import Desk, day

MARCH = {"q": "Zenair", "from": "2025-03-01", "to": "2025-03-31"}


class PressDesk(Desk):
    def __init__(self):
        super().__init__()
        self._tones = {}

    def write(self, title, tone="neutral", on=0, promotion=False, **others):
        article = self.publish(title, on=on, title=title, **others)
        self._tones.setdefault(day(on), []).append((article, TONES[tone], promotion))
        return article

    def analyse(self):
        super().analyse()
        list(search_stage.run())
        for when, tones in self._tones.items():
            entries = np.zeros(len(tones), TONE_COLUMNS)
            entries["id"], entries["tone"], entries["promotion"] = zip(*tones, strict=True)
            entries["badness"] = 0.9 * (entries["tone"] == TONES["bad"])
            DayTones(day=when, entries=entries).save()


@built_once
def zenair():
    """February and March of Zenair and its rival, Bolt Air. Gives the articles' ids."""
    desk = PressDesk()
    ids = {
        "early": desk.write("Zenair ra mắt", "good", on=-3),
        "elsewhere": desk.write("Chuyện khác", on=-3, by="beta"),
        "first": desk.write("Zenair mở đường bay", "good", at="00:00"),
        "advert": desk.write("Zenair giảm giá vé", "good", on=2, promotion=True),
        "aside": desk.write("Sân bay mới", on=5, lead="Có cả Zenair"),
        "last": desk.write("=Zenair bị phạt <b>nặng</b>", "bad", on=30, at=None, by="beta"),
        "late": desk.write("Zenair đổi tên", on=31),
        "rival": desk.write("Bolt Air nhận máy bay", "good", on=5, by="beta"),
    }
    for name in ("alpha", "beta"):
        CollectedDay.add(desk.outlet(name), map(day, range(-28, 31)))
    desk.analyse()
    return ids
