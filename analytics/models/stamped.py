"""Rows that show when they have been rewritten, so that a process may keep them in memory."""

import secrets
from typing import Any

from django.db import connection, models

STAMP_BITS = 40  # the sum of millions still fits an integer


def new_stamp() -> int:
    return secrets.randbits(STAMP_BITS)


class StampedQuerySet(models.QuerySet[Any]):
    def version(self) -> int:
        """A number that changes when any of these rows is added, changed or deleted."""
        if self.query.where:
            return int(self.aggregate(sum=models.Sum("stamp"))["sum"] or 0)
        # A page asks this dozens of times, and the ORM takes longer than the database.
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT SUM(stamp) FROM {self.model._meta.db_table}")
            return int(cursor.fetchone()[0] or 0)

    def update(self, **values: Any) -> int:
        return super().update(**values, stamp=new_stamp())

    def bulk_create(self, objs: Any, **options: Any) -> Any:  # type: ignore[override]
        rows = list(objs)
        for row in rows:
            row.stamp = new_stamp()
        return super().bulk_create(rows, **_with_stamp(options))


class Stamped(models.Model):
    """A row with a stamp that each write renews. It is random, as a rollback repeats a count."""

    stamp = models.BigIntegerField(default=new_stamp, db_index=True, editable=False)

    objects = StampedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        self.stamp = new_stamp()
        super().save(**_with_stamp(options))


def _with_stamp(options: dict[str, Any]) -> dict[str, Any]:
    fields = options.get("update_fields")
    return options | {"update_fields": [*fields, "stamp"]} if fields else options
