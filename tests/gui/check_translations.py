"""Fails unless every catalogue has just the texts that lupdate finds in the sources, each one translated."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element


class Text(NamedTuple):
    context: str
    source: str
    disambiguation: str

    def __str__(self) -> str:
        return f"{self.context}: {self.source!r}" + (f" ({self.disambiguation})" if self.disambiguation else "")


def translations(catalogue: Element) -> dict[Text, Element]:
    return {
        Text(context.findtext("name", ""), message.findtext("source", ""), message.findtext("comment", "")): translation
        for context in catalogue.iter("context")
        for message in context.iter("message")
        for translation in message.iter("translation")
    }


def extract(lupdate: list[str], language: str) -> dict[Text, Element]:
    """What a new catalogue would have: every text, with as many empty plural forms as the language needs."""
    # The sources are in English, so only its plurals need translating.
    options = ["-pluralonly"] if language.partition("_")[0] == "en" else []
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder, "fresh.ts")
        subprocess.run([*lupdate, *options, "-silent", "-target-language", language, "-ts", fresh], check=True)
        return translations(ElementTree.parse(fresh).getroot())


def placeholders(text: str) -> list[str]:
    return sorted(re.findall(r"%L?(?:\d\d?|n)", text))


def fault(text: Text, found: Element | None, wanted: Element | None) -> str | None:
    if found is None:
        return "missing"
    if wanted is None or found.get("type") in ("obsolete", "vanished"):
        return "obsolete"
    if found.get("type") == "unfinished":
        return "unfinished"
    plurals, needed = found.findall("numerusform"), len(wanted.findall("numerusform"))
    if len(plurals) != needed:
        return f"needs {needed} plural forms, has {len(plurals)}"
    for form in ["".join(element.itertext()) for element in plurals or [found]]:
        if not form.strip():
            return "empty"
        if placeholders(form) != placeholders(text.source):
            return f"placeholders differ in {form!r}"
    return None


def faults(path: Path, lupdate: list[str]) -> Iterator[str]:
    try:
        catalogue = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError) as error:
        yield f"can't be read: {error}"
        return
    # The program picks a catalogue by its name, and lrelease picks the plural rules by this attribute.
    language = catalogue.get("language", "")
    if not f"{language}_".startswith(path.stem.partition("_")[2] + "_"):
        yield f"its language, {language!r}, isn't the one in its name"
        return
    found, wanted = translations(catalogue), extract(lupdate, language)
    for text in sorted(found.keys() | wanted.keys()):
        if problem := fault(text, found.get(text), wanted.get(text)):
            yield f"{text}: {problem}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the .ts files are")
    parser.add_argument("lupdate", nargs=argparse.REMAINDER, help="lupdate, with its options and the sources")
    arguments = parser.parse_args()
    catalogues = sorted(arguments.folder.glob("*.ts"))
    if not catalogues or not arguments.lupdate:
        parser.error("give a folder that has catalogues, and an lupdate command")

    report = [f"{path.name}: {problem}" for path in catalogues for problem in faults(path, arguments.lupdate)]
    if report:
        advice = "Build the target update_translations, then translate; see docs/internals/translations.md."
        print(*report, advice, sep="\n")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
