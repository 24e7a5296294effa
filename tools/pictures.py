"""Retake the manual's pictures with LibreOffice and poppler: `python -m tools.pictures`."""

import subprocess
import tempfile
from pathlib import Path

from tools.rebuild import ROOT
from xlhyper import read_deck
from xlhyper.books import deck, templates

DPI, LEFT, TOP, WIDTH = 150, 60, 55, 1190


def main() -> None:
    example = read_deck(ROOT / "examples/red-green.txt", cards=ROOT / "examples/cards.jsonl")
    # Each workbook, and the height in pixels to keep of its first page.
    books = {"lands": (templates.build("lands"), 925), "colors": (templates.build("colors"), 1110)}
    books["deck"] = deck.build(example), 965
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        for name, (content, height) in books.items():
            (book := Path(folder, f"{name}.xlsx")).write_bytes(content)
            subprocess.run(["soffice", profile, "--convert-to", "pdf", "--outdir", folder, book], check=True)
            crop = f"-r {DPI} -x {LEFT} -y {TOP} -W {WIDTH} -H {height}".split()
            picture = ROOT / "docs/pictures" / name
            subprocess.run(["pdftoppm", "-png", "-singlefile", *crop, book.with_suffix(".pdf"), picture], check=True)


if __name__ == "__main__":
    main()
