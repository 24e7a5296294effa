"""From a Book to a file: the chosen edition's formulas, and the same bytes every time."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from xlhyper.books.kit.arrays import calls_saved, over_ranges
from xlhyper.books.kit.book import WORKINGS, Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.charts import leave_gaps
from xlhyper.books.kit.highlights import keep_to_own_sheet
from xlhyper.books.kit.page_breaks import break_between_sections
from xlhyper.xlsx import fonts
from xlhyper.xlsx.areas import shift
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.rewriter import rewrite

_LAST_SHEETS = ("Keep rule", WORKINGS, "About")
# Up to here a call stays in each cell, where it is easier to copy and `xlhyper share` keeps it live.
_FEW_CALLS = 200
_DATE = "{http://purl.org/dc/terms/}"


def uncalculated(book: Book) -> bytes:
    """The book's file with no values, for a spreadsheet that is about to open it and work them out."""
    book.workbook.calculation.fullCalcOnLoad = True
    package = edition(book, written(book), portable=book.portable)
    write_out_shared(book, package)
    return package.to_bytes()


def written(book: Book) -> bytes:
    """The file as openpyxl writes it, with a formula in only the first cell of each block."""
    workbook = book.workbook
    leave_gaps(book)
    for page in book.pages.values():
        keep_to_own_sheet(page, book.names)
        if page.name != WORKINGS:
            break_between_sections(page)
    for name in _LAST_SHEETS:
        if name in workbook:
            workbook.move_sheet(name, len(workbook.worksheets))
    for sheet in workbook:
        sheet.sheet_view.tabSelected = sheet is workbook.worksheets[0]
    workbook.properties.title = book.title
    workbook.properties.creator = "xlhyper"
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def edition(book: Book, content: bytes, *, portable: bool) -> Package:
    """The `written` file with one edition's formulas, filled over their blocks."""
    package = _tidied(content)
    crowded = calls_saved(page for page in book.pages.values() if page.name != WORKINGS) > _FEW_CALLS
    for sheet, part in package.sheets().items():
        root = package.edit(part)
        cells = {cell.get("r", ""): cell for cell in root.iter(MAIN + "c")}
        for cell in cells.values():
            if not len(cell):
                cell.attrib.pop("t", "")  # IronCalc reads an empty cell that claims a type as 0
        stand_ins = {place: text for (name, place), text in book.stand_ins.items() if name == sheet}
        calls = {block.places[0]: block for block in book.answers if block.sheet == sheet}
        # Excel takes over a millisecond for each call of the add-in, so only the sheets that people read keep them.
        plain = portable or sheet == WORKINGS
        if plain:
            kept = {*stand_ins, *calls}
            for place, cell in cells.items():
                if len(cell) and cell[0].tag == MAIN + "f" and place not in kept:
                    formula = cell[0]
                    # Each sheet checks its inputs once, so its formulas need no guards of their own.
                    formula.text = rewrite(formula.text or "", guarded=False, options=book.options)
        if portable:
            for place, text in stand_ins.items():
                formula_of(cells[place]).text = text
        page = book.pages[sheet]
        for number, block in enumerate(page.filled):
            first, *others = block.places
            if not others:
                continue
            formula = formula_of(cells[first])
            if first in calls:
                formula.attrib.update({"t": "array", "ref": block.area})
            elif block in page.one_call and crowded and not plain:
                formula.text = over_ranges(formula.text or "", block)
                formula.attrib.update({"t": "array", "ref": block.area})
            else:  # so that each block's formula is rewritten, and read by IronCalc, only once
                formula.attrib.update({"t": "shared", "ref": block.area, "si": str(number)})
                for place in others:
                    SubElement(cells[place], MAIN + "f", t="shared", si=str(number))
                    SubElement(cells[place], MAIN + "v")
    return package


def write_out_shared(book: Book, package: Package) -> None:
    """Give each cell its own formula. Excel misreads a shared one that refers to another sheet."""
    for sheet, part in package.sheets().items():
        blocks: dict[str, Iterator[str]] = {}
        for formula in package.edit(part).iter(MAIN + "f"):
            number = formula.get("si")
            if number is None:
                continue
            if number not in blocks:
                blocks[number] = _filled(formula.text or "", book.pages[sheet].filled[int(number)])
            formula.text = next(blocks[number])
            formula.attrib.clear()


def _filled(formula: str, block: Block) -> Iterator[str]:
    return (shift(formula, down, across) for down in range(block.height) for across in range(block.width))


def formula_of(cell: Element) -> Element:
    """A cell's formula element, which is made if it has none."""
    formula = cell.find(MAIN + "f")
    if formula is None:
        formula = SubElement(cell, MAIN + "f")
        SubElement(cell, MAIN + "v")
    return formula


def _tidied(content: bytes) -> Package:
    package = Package(content)
    fonts.put_in_order(package)
    # If the default font has a color of the theme, Calc gives that to all text once a file has been saved as .ods.
    for color in package.edit("xl/styles.xml").findall(f"{MAIN}fonts/{MAIN}font/{MAIN}color[@theme]"):
        color.attrib = {"rgb": "FF000000"}
    properties = package.edit("docProps/core.xml")
    properties[:] = [child for child in properties if child.tag not in (_DATE + "created", _DATE + "modified")]
    return package
