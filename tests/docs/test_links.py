"""Every link between the pages leads to a file, and to a heading if it names one."""

import re

from tests.docs.pages import PAGES, ROOT


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{page.name}: {link}"


def test_no_link_is_broken():
    assert [link for page in (*PAGES, ROOT / "CHANGELOG.md") for link in broken_links(page)] == []


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("## The `mcts` way\n[a](#the-mcts-way) [b](page.md#other) [c](absent.md)")
    assert list(broken_links(page)) == ["page.md: page.md#other", "page.md: absent.md"]
