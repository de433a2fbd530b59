"""Rules for the whole repository that no linter checks."""

import ast
import re
from collections import Counter

from tests.conftest import ROOT

PACKAGES = ("trendsite", "analytics", "crawler", "common")
MOST_FILES_IN_A_FOLDER = 25
POSSESSIVE_OR_ATOMIC_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+|\(\?>")
TO_TRANSLATE = re.compile(r"\b(?:_|\w*gettext\w*)\(['\"]")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def source_nodes(kind):
    """Each node of this kind in the source, after its place."""
    return (
        (f"{path}:{node.lineno}", node)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, kind)
    )


def test_no_pattern_has_a_group_on_which_debian_12s_python_loops():
    nodes = source_nodes(ast.Constant)
    assert [at for at, node in nodes if POSSESSIVE_OR_ATOMIC_GROUP.search(str(node.value))] == []


def test_no_text_to_translate_hides_from_xgettext_in_an_f_string():
    nodes = source_nodes(ast.FormattedValue)
    assert [at for at, node in nodes if TO_TRANSLATE.search(ast.unparse(node.value))] == []


def test_no_folder_holds_too_many_source_files():
    sizes = Counter(
        path.parent.relative_to(ROOT)
        for top in (*PACKAGES, "templates", "static", "benchmarks", "tests")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
        and path.name != "__init__.py"
        and path.parent.name != "migrations"
    )
    assert {folder: n for folder, n in sizes.items() if n > MOST_FILES_IN_A_FOLDER} == {}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")]:
        for path, anchor in LINK.findall(page.read_text("utf-8")):
            target = page.parent / (path or page.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
