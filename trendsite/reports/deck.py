"""Lays text, tables and editable charts on wide slides. All sizes are in points."""

import io
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_TICK_MARK
from pptx.enum.shapes import MSO_CONNECTOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from common import clock
from common.text import fit_for_xml

WIDTH, HEIGHT, MARGIN = 960, 540, 48
ACROSS = WIDTH - 2 * MARGIN
INK, MUTED, FAINT, RULE, ACCENT = "1C1A17", "68635A", "B5AE9F", "E2DDD0", "BF2F17"
WHITE = "FFFFFF"
FONT = "Arial"  # every machine has it, with Vietnamese accents
LETTER_WIDTH, LINE_HEIGHT = 0.49, 1.2  # in ems, to tell whether a text fits
SMALLEST = 9
TITLE_ONLY = 5  # among the layouts of python-pptx's template
PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
LEVEL_LETTERS = 100  # that fit side by side under a chart


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def columns(self, count: int, gap: float = 28) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [
            self._replace(left=self.left + n * (width + gap), width=width) for n in range(count)
        ]

    def rows(self, count: int) -> list["Box"]:
        height = self.height / count
        return [self._replace(top=self.top + n * height, height=height) for n in range(count)]

    def below(self, distance: float) -> "Box":
        return self._replace(top=self.top + distance, height=self.height - distance)

    @property
    def lengths(self) -> list[Any]:
        return [Pt(length) for length in self]


HEADING = Box(MARGIN, 28, ACROSS, 44)


class Text(NamedTuple):
    """A paragraph."""

    words: str
    size: float = 14
    colour: str = INK
    bold: bool = False
    space: float = 0  # before it


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float | None]


class Deck:
    def __init__(self, title: str, footer: str) -> None:
        self._file = file = Presentation()
        self._footer = footer
        file.slide_width, file.slide_height = Pt(WIDTH), Pt(HEIGHT)
        self._layout = file.slide_layouts[TITLE_ONLY]
        for layout in [one for one in file.slide_layouts if one != self._layout]:
            file.slide_layouts.remove(layout)  # they are drawn for narrow slides
        _place(self._layout.placeholders[0], HEADING)
        about = file.core_properties
        about.title, about.comments = fit_for_xml(title)[:200], ""
        about.author = about.last_modified_by = "Trendsite"
        about.created = about.modified = clock.now()

    def cover(self, title: str) -> "Slide":
        slide = self._add(Text(title, 60, WHITE, bold=True), Box(MARGIN, 130, ACROSS, 150))
        background = self._file.slides[-1].background.fill
        background.solid()
        background.fore_color.rgb = RGBColor.from_string(INK)
        return slide

    def slide(self, title: str) -> "Slide":
        slide = self._add(Text(title, 28, bold=True), HEADING)
        slide.rule(MARGIN, 76, ACROSS, INK, 1.5)
        foot = Box(MARGIN, HEIGHT - 30, ACROSS - 40, 14)
        slide.text(foot, Text(self._footer, 10, MUTED))
        number = Text(str(len(self._file.slides)), 10, MUTED)
        slide.text(foot._replace(left=WIDTH - MARGIN - 30, width=30), number, right=True)
        return slide

    def _add(self, title: Text, box: Box) -> "Slide":
        shapes = self._file.slides.add_slide(self._layout).shapes
        _place(shapes.title, box)
        _fill(shapes.title.text_frame, [title], box)
        shapes.title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
        return Slide(shapes)

    def saved(self) -> bytes:
        self._file.save(file := io.BytesIO())
        return file.getvalue()


class Slide(NamedTuple):
    shapes: Any

    def text(self, box: Box, *paragraphs: Text, right: bool = False, link: str = "") -> None:
        shape = self.shapes.add_textbox(*box.lengths)
        _fill(shape.text_frame, paragraphs, box, right)
        if link:
            shape.click_action.hyperlink.address = fit_for_xml(link)

    def rule(
        self, left: float, top: float, width: float, colour: str = RULE, weight: float = 0.75
    ) -> None:
        ends = map(Pt, (left, top, left + width, top))
        line = self.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *ends)
        line.line.color.rgb, line.line.width = RGBColor.from_string(colour), Pt(weight)
        line._element.remove(line._element.find("{*}style"))  # which would give it a shadow

    def table(self, box: Box, rows: Sequence[Sequence[str]], first_width: float) -> None:
        """Draws names and figures under a row of headings."""
        height, columns = min(44, box.height / len(rows)), len(rows[0])
        widths = [first_width, *[(box.width - first_width) / (columns - 1)] * (columns - 1)]
        size = box._replace(height=height * len(rows)).lengths
        table = self.shapes.add_table(len(rows), columns, *size).table
        table._tbl.tblPr[0].text = PLAIN_TABLE
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        for line, row in enumerate(rows):
            for place, words in enumerate(row):
                cell = table.cell(line, place)
                cell.vertical_anchor, cell.margin_left, cell.margin_right = (
                    MSO_ANCHOR.MIDDLE,
                    Pt(8 if place else 0),
                    0,
                )
                text = Text(words, 15, bold=not place) if line else Text(words, 12, MUTED)
                _fill(cell.text_frame, [text], Box(0, 0, widths[place], height - 8), bool(place))
            self.rule(box.left, box.top + height * (line + 1), box.width, RULE if line else INK)

    def bars(
        self,
        box: Box,
        names: Sequence[str],
        series: Sequence[Series],
        stacked: bool = False,
        number_format: str = "#,##0",
        longest: float | None = None,
    ) -> None:
        """Draws a row of labelled bars for each name, the first on top."""
        kind = XL_CHART_TYPE.BAR_STACKED if stacked else XL_CHART_TYPE.BAR_CLUSTERED
        box = box._replace(
            height=min(box.height, 50 + len(names) * (44 if len(series) == 1 else 96))
        )
        chart = self._chart(kind, box, names, series, number_format)
        chart.category_axis.reverse_order, chart.value_axis.maximum_scale = True, longest
        chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
        for drawn in chart.plots[0].series:
            labels = drawn.data_labels
            labels.show_value, labels.number_format_is_linked = True, False
            labels.number_format = number_format + ";;" * stacked  # no room for a zero in a stack
            _style(labels.font, Text("", 14, WHITE if stacked else INK, bold=stacked))

    def columns(self, box: Box, names: Sequence[str], series: Sequence[Series], unit: str) -> None:
        """Draws a stacked column for each name."""
        chart = self._chart(XL_CHART_TYPE.COLUMN_STACKED, box, names, series, "#,##0")
        axis = chart.value_axis
        axis.format.line.fill.background()
        axis.major_tick_mark = XL_TICK_MARK.NONE
        axis.major_gridlines.format.line.color.rgb = RGBColor.from_string(RULE)
        _fill(axis.axis_title.text_frame, [Text(unit, 12, MUTED)], box)
        stacks = zip(*(one.values for one in series), strict=True)
        if max(sum(filter(None, stack)) for stack in stacks) < 10:
            axis.major_unit = 1  # no tick at half an article
        chart.category_axis.tick_labels.font.size = Pt(11)
        if sum(map(len, names)) > LEVEL_LETTERS:  # python-pptx has no word for slanting them
            chart.category_axis._element.find("{*}txPr")[0].set("rot", str(-45 * 60_000))

    def _chart(
        self, kind: Any, box: Box, names: Sequence[str], series: Sequence[Series], numbers: str
    ) -> Any:
        data = CategoryChartData(numbers)
        data.categories = [_inert(name) for name in names]
        for one in series:
            data.add_series(_inert(one.name), one.values)
        chart = self.shapes.add_chart(kind, *box.lengths, data).chart
        _style(chart.font, Text("", 13))
        chart.has_title, chart.has_legend = False, len(series) > 1
        if chart.has_legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
        chart.value_axis.minimum_scale = 0
        chart.category_axis.major_tick_mark = XL_TICK_MARK.NONE
        chart.category_axis.format.line.color.rgb = RGBColor.from_string(FAINT)
        plot = chart.plots[0]
        plot.gap_width, plot.vary_by_categories = 45, False
        for drawn, one in zip(plot.series, series, strict=True):
            drawn.format.fill.solid()
            drawn.format.fill.fore_color.rgb = RGBColor.from_string(one.colour)
        return chart


def _inert(name: str) -> str:
    """Keeps a name as text in a chart's own workbook, which reads "=1" as a formula."""
    name = fit_for_xml(name)
    return name if name[:1].isalnum() and ":" not in name else "\N{ZERO WIDTH SPACE}" + name


def _place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box.lengths


def _fill(frame: Any, paragraphs: Sequence[Text], box: Box, right: bool = False) -> None:
    """Writes the paragraphs, in smaller type if they would not fit the box."""
    frame.word_wrap = True
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    scale, largest = 1.0, max(text.size for text in paragraphs)
    while (
        _height(paragraphs, box.width / scale) * scale > box.height and largest * scale > SMALLEST
    ):
        scale *= 0.95
    for number, text in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.RIGHT if right else PP_ALIGN.LEFT
        paragraph.space_before = Pt(text.space * scale if number else 0)
        run = paragraph.add_run()
        run.text = " ".join(fit_for_xml(text.words).split())
        _style(run.font, text._replace(size=round(text.size * scale * 2) / 2))


def _height(paragraphs: Sequence[Text], width: float) -> float:
    def lines(text: Text) -> int:
        length = len(text.words) * text.size * LETTER_WIDTH * (1.1 if text.bold else 1)
        return max(math.ceil(length / width), 1)

    return sum(text.space + lines(text) * text.size * LINE_HEIGHT for text in paragraphs)


def _style(font: Any, text: Text) -> None:
    font.name, font.size, font.bold = FONT, Pt(text.size), text.bold
    font.color.rgb = RGBColor.from_string(text.colour)
