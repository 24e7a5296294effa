"""Retake the manual's pictures with LibreOffice and poppler: `python -m tools.pictures`."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from tools.rebuild import ROOT
from xlhyper.books import templates
from xlhyper.books.deck import calculated
from xlhyper.books.deck.workbook import with_example

DPI, BORDER = 150, 6  # the border is in points, as a PDF's places are


class Picture(NamedTuple):
    """The top of a printed sheet. It is found by its words, so that the crop follows a change of layout."""

    book: str
    title: str
    cut_at: str | None = None  # the heading to stop above, unless the whole page is wanted


PICTURES = {
    "deck": Picture("deck", "Your deck"),
    "spells": Picture("deck", "Can you cast it on time?"),
    "lands": Picture("tried", "Which lands should you play?"),
    "land_counts": Picture("deck", "How many lands?", "Screw and flood, after"),
    "mulligans": Picture("tried", "Keep or mulligan?", "The mulligans behind"),
    "ramp": Picture("ramp", "Lands or rocks?", "Mana by turn"),
}


class Line(NamedTuple):
    words: str
    left: float
    top: float
    bottom: float


def printed(content: bytes, book: Path) -> Path:
    book.write_bytes(content)
    profile = f"-env:UserInstallation={(book.parent / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "pdf", "--outdir", book.parent, book], check=True)
    return book.with_suffix(".pdf")


def lines_of(page: etree._Element) -> list[Line]:
    """From the top down."""
    lines = (
        Line(" ".join(word.text for word in line), *(float(line.get(edge)) for edge in ("xMin", "yMin", "yMax")))
        for line in page.iter("{*}line")
    )
    return sorted(lines, key=lambda line: line.top)


def crop(pdf: Path, picture: Picture) -> list[str]:
    """As options for pdftoppm."""
    layout = subprocess.run(["pdftotext", "-bbox-layout", pdf, "-"], check=True, capture_output=True).stdout
    for number, page in enumerate(etree.fromstring(layout).iter("{*}page"), 1):
        lines = lines_of(page)
        if lines and lines[0].words == picture.title:
            end = next(line.top for line in lines if line.words.startswith(picture.cut_at)) if picture.cut_at else 1e9
            bottom = max(line.bottom for line in lines if line.bottom < end)
            left, top = lines[0].left - BORDER, lines[0].top - BORDER
            box = {"-x": left, "-y": top, "-W": float(page.get("width")) - 2 * left, "-H": bottom + BORDER - top}
            pixels = [part for option, points in box.items() for part in (option, str(round(points * DPI / 72)))]
            return ["-f", str(number), "-r", str(DPI), *pixels]
    raise SystemExit(f"no sheet of the {picture.book} workbook has the title {picture.title!r}")


def main() -> None:
    example = with_example({})
    tried = {"candidates": ["Karplusan Forest"], "changes": ["-4 Gruul Guildgate, +4 Copperline Gorge"]}
    tried["hand"] = ["Forest", "Mountain", "Llanowar Elves", "Kird Ape", "Legion Warboss", "Questing Beast"]
    tried["hand"].append("Goldspan Dragon")
    # The LibreOffice that prints them has no add-in.
    books = {
        "deck": calculated.build(example, for_friends=True),
        "tried": calculated.build(replace(example, inputs=tried), for_friends=True),
        "ramp": templates.build("ramp"),
    }
    with tempfile.TemporaryDirectory() as folder:
        pdfs = {name: printed(content, Path(folder, f"{name}.xlsx")) for name, content in books.items()}
        for name, picture in PICTURES.items():
            pdf, target = pdfs[picture.book], ROOT / "docs/pictures" / name
            subprocess.run(["pdftoppm", "-png", "-singlefile", *crop(pdf, picture), pdf, target], check=True)


if __name__ == "__main__":
    main()
