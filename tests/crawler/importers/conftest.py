import io
import json

import pytest
from django.core.management import call_command


@pytest.fixture
def run(tmp_path):
    """Imports these objects as JSON Lines, or none at all, and returns what the command said."""

    def run(*items, also=()):
        path = tmp_path / "news.jsonl"
        path.write_text("".join(json.dumps(item) + "\n" for item in items))
        output = io.StringIO()
        paths = [path] if items else []
        call_command("import_articles", *also, *paths, stdout=output, stderr=output)
        return output.getvalue()

    return run
