from django.db import models


class Lease(models.Model):
    """One process's claim on a named piece of work, until it expires. See `common.leases`."""

    name = models.CharField(max_length=100, primary_key=True)
    holder = models.CharField(max_length=32)
    expires = models.DateTimeField()
