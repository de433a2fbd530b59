"""Takes the place of tests/offline's in the fault tests' processes, and adds `plants`."""

import django
import loopback_only

loopback_only.install()
setup = django.setup


def setup_and_plant(*arguments, **options):
    django.setup = setup
    setup(*arguments, **options)
    import plants

    plants.install()


django.setup = setup_and_plant
