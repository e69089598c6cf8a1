"""The manual's pages and their links, in the checkout or in an installation."""

import re


def pages_in(folder):
    return [folder / "README.md", folder / "CHANGELOG.md", *sorted((folder / "docs").rglob("*.md"))]


def links_of(page):
    """Pairs of a path and an anchor, of which one may be empty."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())  # A lambda looks like a link.
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)


def check_links(page):
    for path, anchor in links_of(page):
        target = page.parent / path if path else page
        assert target.exists(), f"{page}: {path}"
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert anchor in anchors, f"{page}: {path}#{anchor}"
