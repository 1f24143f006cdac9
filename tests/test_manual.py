"""The manual's links lead somewhere, and it names what the program offers."""

import re
from inspect import signature
from pathlib import Path

import pytest

from parlour_client import Connection
from parlour_protocol.codec import by_tag
from parlour_protocol.replies import REPLIES
from parlour_protocol.requests import REQUESTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_protocol_names_every_message():
    named = set(re.findall(r"`(\w+)", prose(ROOT / "docs/protocol.md")))
    assert not (by_tag(REQUESTS).keys() | by_tag(REPLIES).keys()) - named


def test_the_python_interface_is_as_listed():
    interface = prose(ROOT / "docs/bots.md").partition("## The Python interface")[2]
    listed = re.findall(r"`(\w+)\(([^`]*)\)`", interface)
    assert len(listed) > 40
    for name, given in listed:
        method = Connection.__init__ if name == "Connection" else getattr(Connection, name)
        names = re.findall(r"(?<![=\w])\w+", given)
        assert set(names) <= signature(method).parameters.keys(), name
