"""Every string has its Vietnamese, and the compiled catalogue is the written one."""

import shutil
import subprocess

import polib
import pytest
from django.conf import settings

from tests.processes import MANAGE

CATALOGUE = "trendsite/locale/vi/LC_MESSAGES/django.po"


def translations(catalogue):
    return {(e.msgctxt, e.msgid): e.msgstr or e.msgstr_plural for e in catalogue}


def test_the_compiled_catalogue_is_up_to_date():
    path = settings.BASE_DIR / CATALOGUE
    assert translations(polib.mofile(path.with_suffix(".mo"))) == translations(polib.pofile(path))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_no_string_lacks_a_translation(tmp_path):
    for folder in ("trendsite", "analytics", "crawler", "common", "templates"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(settings.BASE_DIR / folder, tmp_path / folder, ignore=ignore)
    shutil.copy(MANAGE[1], tmp_path)
    extract = [MANAGE[0], "manage.py", "makemessages", "-l", "vi", "-e", "html,py,txt,xml"]
    subprocess.run(extract, cwd=tmp_path, check=True, capture_output=True)
    found = polib.pofile(tmp_path / CATALOGUE)
    assert [entry.msgid for entry in found if not (entry.translated() or entry.obsolete)] == []
