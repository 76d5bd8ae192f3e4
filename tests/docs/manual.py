"""The manual's pages and the commands in them."""

import re

from harness import SOURCE

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def labelled_blocks(page):
    return re.findall(r"^```([^\n]*)\n(.*?)^```", page.read_text(), re.M | re.S)


def blocks(page, kind):
    """The fenced blocks of a kind: "sh" runs on the host, "sh board" on a board, "sh setup" in scripts/fresh-root."""
    return [code for label, code in labelled_blocks(page) if label == kind]


def files(page):
    """The files that the page shows whole, in blocks labelled such as "xml file=events.xml", by name."""
    return {label.split(" file=")[1]: text for label, text in labelled_blocks(page) if " file=" in label}
