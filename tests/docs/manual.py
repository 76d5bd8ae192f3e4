"""The manual's pages and the commands in them."""

import re

from harness import SOURCE

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def blocks(page, kind):
    """The fenced blocks of a kind: "sh" runs on the host, "sh board" on a board, "sh setup" builds or installs."""
    return [
        code for label, code in re.findall(r"^```([^\n]*)\n(.*?)^```", page.read_text(), re.M | re.S) if label == kind
    ]


def files(page):
    """The files that the page shows whole, in blocks labelled such as "xml file=events.xml", by name."""
    return dict(re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", page.read_text(), re.M | re.S))
