"""Rebuild the committed files that are made from the source: `python -m tools.rebuild`."""

from collections.abc import Iterator
from pathlib import Path

from tools.reference import reference_page
from tools.stub import api_stub
from xlhyper.books.templates import build
from xlhyper.cli.new import TEMPLATES
from xlhyper.hosts.menu import opening

ROOT = Path(__file__).resolve().parents[1]


def made_files() -> Iterator[tuple[Path, bytes]]:
    yield ROOT / "xlhyper/api.pyi", api_stub().encode()
    yield ROOT / "docs/functions.md", reference_page().encode()
    yield opening.READY_MADE, opening.make_new_deck()
    for template in TEMPLATES:
        yield ROOT / f"workbooks/{template}.xlsx", build(template)


if __name__ == "__main__":
    for path, content in made_files():
        path.write_bytes(content)
        print(path.relative_to(ROOT))
