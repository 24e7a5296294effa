"""Native charts, all in one look."""

from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl.chart import BarChart, LineChart
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block, sheet_prefix
from xlhyper.books.kit.page import BODY_ROW, LEFT, Formula, Page

GAPS = "The charts' lines, with #N/A where there is no figure"
_PERCENT = '[>1.001]"";0%'  # while a chart is empty, Calc runs its axis up to 1200%
FIRST_SCREEN_ROWS = 15
BELOW_FIRST_CHART = BODY_ROW + FIRST_SCREEN_ROWS + 1


def first_screen(page: Page, left: int = 8) -> Block:
    """The place to the right of the inputs and their sentences."""
    return Block(page.name, BODY_ROW, left, FIRST_SCREEN_ROWS, page.right - left + 1)


def beside(page: Page, table: Block, rows: int = 0) -> Block:
    """The place to the right of a table, as tall as the table with its headings, or `rows` if that is more."""
    left = table.left + table.width
    return Block(page.name, table.top - 1, left, max(rows, table.height + 1), page.right - left + 1)


def chart(
    page: Page,
    place: Block,
    kind: str,
    *,
    title: str,
    x: tuple[str, Block],
    y: str,
    series: Mapping[str | Block, Block],
    colors: Sequence[str] = style.SERIES,
    y_format: str = _PERCENT,
    y_range: tuple[float | None, float | None] = (0, None),
    named: bool = False,
) -> None:
    """Draw a chart over the cells of `place`. `kind` is "lines", "bars" or "stacked".

    `x` is that axis's title and its categories, and `named` says that those are text. `y` is the other's title.
    Each of the `series` is keyed by its name, or by the cell that holds its name.
    """
    x_title, x_cells = x
    native: Any = LineChart() if kind == "lines" else BarChart(gapWidth=60)
    if kind == "stacked":
        native.grouping = "stacked"
        native.overlap = 100
    categories = AxDataSource(strRef=StrRef(x_cells.all)) if named else AxDataSource(numRef=NumRef(x_cells.all))
    for index, (name, values) in enumerate(series.items()):
        label = SeriesLabel(v=name) if isinstance(name, str) else SeriesLabel(StrRef(name.all))
        source = NumRef(values.all)
        if kind == "lines":
            page.lines.append((source, values))
        drawn = Series(idx=index, order=index, tx=label, cat=categories, val=NumDataSource(source))
        _paint(drawn, kind, colors[index])
        native.series.append(drawn)
    native.title = _title(title, 1200, style.NAVY)
    for axis, words, format in ((native.x_axis, x_title, "General"), (native.y_axis, y, y_format)):
        axis.delete = False
        axis.title = _title(words, 900, style.MUTED)
        axis.txPr = _text(style.MUTED)
        axis.number_format = format
        axis.majorTickMark = "none"
        axis.numFmt.sourceLinked = False
        axis.graphicalProperties = _outline(style.RULE)
    native.x_axis.axPos = "b"
    native.y_axis.title.tx.rich.bodyPr = RichTextProperties(rot=-5400000, vert="horz")
    native.y_axis.majorGridlines = ChartLines(_outline("E8ECF1"))
    native.y_axis.scaling.min, native.y_axis.scaling.max = y_range
    if len(series) == 1:
        native.legend = None
    else:
        native.legend.position = "b"
        native.legend.overlay = False
        native.legend.txPr = _text(style.INK)
    native.varyColors = False
    native.roundedCorners = False
    native.graphical_properties = GraphicalProperties(solidFill=style.WHITE, ln=LineProperties(solidFill=style.RULE))
    native.anchor = TwoCellAnchor(
        _from=AnchorMarker(col=place.left - 1, colOff=150_000, row=place.top - 1),
        to=AnchorMarker(col=place.left + place.width - 1, row=place.top + place.height - 1),
    )
    page.sheet.add_chart(native)


def leave_gaps(book: Book) -> None:
    """Have each line of a chart plot a copy of its figures, on Workings, with #N/A where there is none.

    Excel plots a dash or "" as 0, and skips only #N/A.
    """
    lines = [line for page in book.pages.values() for line in page.lines]
    if not lines:
        return
    page = book.workings
    page.heading(GAPS)
    for source, values in lines:
        page.put(page.row, LEFT, values.sheet, "label")
        for column, place in enumerate(values.places, LEFT + 1):
            cell = sheet_prefix(values.sheet) + place
            page.put(page.row, column, Formula(f"IF(ISNUMBER({cell}),{cell},NA())"), "figure", style.DECIMAL)
        source.f = Block(page.name, page.row, LEFT + 1, 1, len(values.places)).all
        page.row += 1


def _paint(series: Series, kind: str, color: str) -> None:
    if kind == "lines":
        series.graphicalProperties = GraphicalProperties(ln=LineProperties(solidFill=color, w=25_400))
        dot = GraphicalProperties(solidFill=color, ln=LineProperties(solidFill=color))
        series.marker = Marker("circle", 5, dot)
        series.smooth = False
    else:
        series.graphicalProperties = GraphicalProperties(solidFill=color)
        series.invertIfNegative = False


def _outline(color: str) -> GraphicalProperties:
    return GraphicalProperties(ln=LineProperties(solidFill=color))


def _letters(size: int, color: str) -> CharacterProperties:
    return CharacterProperties(sz=size, b=size > 1000, solidFill=color, latin=Font(typeface="Calibri"))


def _text(color: str) -> RichText:
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=_letters(900, color)))
    paragraph.r = []
    return RichText(p=[paragraph])


def _title(words: str, size: int, color: str) -> Title:
    run = RegularTextRun(_letters(size, color), words)
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=_letters(size, color)), r=[run])
    return Title(tx=Text(rich=RichText(p=[paragraph])), overlay=False)
