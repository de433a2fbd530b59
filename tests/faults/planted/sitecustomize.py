"""Takes the place of tests/offline's in the fault tests' processes, and adds `plants`."""

import gc

import django
import loopback_only

loopback_only.install()
gc.set_threshold(50_000)  # searching for garbage is a tenth of a process's start
setup = django.setup


def setup_and_plant(*arguments, **options):
    django.setup = setup
    setup(*arguments, **options)
    import plants

    plants.install()


django.setup = setup_and_plant
