"""What sharing did to a workbook."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from xlhyper.xlsx.areas import Area


class Frozen(NamedTuple):
    """Cells that became values, and why."""

    area: Area
    reason: str

    @property
    def where(self) -> str:
        return f"{self.area.sheet}!{self.area.cells()}"


@dataclass
class Outcome:
    """What sharing kept live, and what it could not."""

    live_cells: int = 0
    live_others: int = 0  # names, table columns, conditional formats and validations
    frozen: list[Frozen] = field(default_factory=list)
    switched_off: dict[str, str] = field(default_factory=dict)  # each name, with its reason
    warnings: list[str] = field(default_factory=list)

    @property
    def frozen_cells(self) -> int:
        return sum(frozen.area.size for frozen in self.frozen)

    def lines(self, most: int | None = None) -> Iterator[str]:
        """The report. It names at `most` so many places for each reason."""
        if self.live_cells or self.live_others or self.frozen or self.switched_off:
            others = f", as did {_count(self.live_others, 'formula')} in names, tables and rules"
            yield f"{_count(self.live_cells, 'cell')} stayed live{others if self.live_others else ''}."
        else:
            yield "It has no xlhyper calls to change."
        yield from self.losses(most)

    def losses(self, most: int | None = None) -> Iterator[str]:
        """The lines about what could not stay live."""
        if self.frozen:
            yield f"Froze {_count(self.frozen_cells, 'cell')}. Each turns to #N/A once a cell that it read changes:"
        by_reason: dict[str, list[Area]] = {}
        for area, reason in self.frozen:
            by_reason.setdefault(reason, []).append(area)
        for reason, areas in by_reason.items():
            places = [Frozen(area, reason).where for area in _joined(areas)]
            rest = f" and {len(places) - most:,} more" if most and len(places) > most else ""
            yield f"  {', '.join(places[:most])}{rest}: {reason}"
        yield from (f"Switched off {name}: {reason}" for name, reason in self.switched_off.items())
        yield from self.warnings


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _joined(areas: list[Area]) -> list[Area]:
    """The areas with neighbours made one, first down and then across, so that a filled block is one entry."""
    for _ in ("down", "across"):
        runs: list[Area] = []
        for area in sorted(areas, key=lambda area: (area.sheet, area.left, area.right, area.top)):
            is_right_below = runs and runs[-1]._replace(top=runs[-1].bottom + 1, bottom=area.bottom) == area
            if is_right_below:
                runs[-1] = runs[-1]._replace(bottom=area.bottom)
            else:
                runs.append(area)
        areas = [Area(sheet, left, top, right, bottom) for sheet, top, left, bottom, right in runs]  # transposed
    return sorted(areas)
