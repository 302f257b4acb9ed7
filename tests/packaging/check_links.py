"""Checks the manual's links, its index and its pictures, and fails with a list of the faults."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit


class Link(NamedTuple):
    text: str  # The destination, as the page writes it.
    file: Path
    anchor: str
    is_picture: bool


def text_outside_code_blocks(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def relative_links_in(page: Path) -> Iterator[Link]:
    text = re.sub(r"`[^`\n]*`", "", text_outside_code_blocks(page))
    for mark, destination in re.findall(r"(!?)\[[^\[\]]*\]\(([^)\s]+)[^)]*\)", text):
        url = urlsplit(destination)
        if not url.scheme:
            file = (page.parent / unquote(url.path)).resolve() if url.path else page
            yield Link(destination, file, url.fragment, mark == "!")


def anchors_in(page: Path) -> Iterator[str]:
    """Yields the anchor that GitHub gives each heading. A repeated heading gets a number."""
    seen: Counter[str] = Counter()
    for heading in re.findall(r"^#+ (.*)", text_outside_code_blocks(page), flags=re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def faults_in(root: Path, picture_script: Path) -> Iterator[tuple[Path, str]]:
    docs = root / "docs"
    index = docs / "README.md"
    links = {page: list(relative_links_in(page)) for page in sorted([*root.glob("*.md"), *docs.rglob("*.md")])}
    indexed = {index, *(link.file for link in links[index])}

    for page, page_links in links.items():
        for link in page_links:
            if not link.file.exists():
                yield page, f"links to {link.text}, but there is no such file"
            elif link.anchor and link.file.suffix == ".md" and link.anchor not in anchors_in(link.file):
                yield page, f"links to {link.text}, but there is no such heading"
        if docs in page.parents and page not in indexed:
            yield page, "isn't listed in the index, docs/README.md"
        if page.parent == docs / "guide" and not any(link.is_picture for link in page_links):
            yield page, "is a guide without a picture"

    shown = {link.file for page_links in links.values() for link in page_links if link.is_picture}
    names = re.findall(r"^picture_([\w-]+)\(\)", picture_script.read_text(encoding="utf-8"), flags=re.MULTILINE)
    made = {docs / "images" / f"{name}.png" for name in names}
    for picture in sorted({*(docs / "images").iterdir(), *made, *shown}):
        if picture not in shown:
            yield picture, "is a picture that no page shows"
        if picture not in made:
            yield picture, f"is a picture that {picture_script.name} doesn't make"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder with README.md and docs, in a checkout or an installation")
    parser.add_argument("picture_script", type=Path, help="the script with a function picture_NAME for each picture")
    arguments = parser.parse_args()
    faults = list(faults_in(arguments.root.resolve(), arguments.picture_script))
    for file, fault in faults:
        print(file, fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
