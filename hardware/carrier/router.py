"""A maze router for a sparse two-layer board: shortest paths with few bends and few vias."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from hardware.layout import PITCH, Point, Rect

# A quarter of a header's pitch, so that a track can pass midway between two pins.
GRID = PITCH / 4
CLEARANCE = 0.26
VIA_DIAMETER = 0.9
TOP, BOTTOM = LAYERS = (0, 1)

_STEPS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
# Costs, in steps of the grid.
_BEND = 3
_VIA = 30

# Cells count half steps, so that the middle of each step is checked too.
_Cell = tuple[int, int, int]


@dataclass(frozen=True)
class Obstacle:
    """All that lies within `radius` of a rectangle, on both layers: a pad, a hole or a keep-out."""

    net: str
    core: Rect
    radius: float = 0.0


@dataclass(frozen=True)
class Track:
    net: str
    layer: int
    start: Point
    end: Point
    width: float


class Router:
    def __init__(self, area: Rect, origin: Point, obstacles: Sequence[Obstacle]) -> None:
        self.tracks: list[Track] = []
        self.vias: list[Obstacle] = []
        self._origin = origin
        self._obstacles = obstacles
        self._inside = {(x, y) for x, y in self._near(area, 0.01)}

    def route(self, net: str, pads: Sequence[Point], width: float) -> None:
        """Join the pads: each in turn, nearest first, to the nearest of those already joined."""
        blocked = self._blocked(net, width / 2)
        # A via stays out of its own net's pads too.
        no_via = {(x, y) for x, y, _ in self._blocked(None, VIA_DIAMETER / 2)}
        joined, waiting = [pads[0]], list(pads[1:])
        while waiting:
            start, end = min(((a, b) for a in joined for b in waiting), key=lambda pair: math.dist(*pair))
            path = self._search(self._snap(start), self._snap(end), blocked, no_via)
            if not path:
                raise ValueError(f"No room for a track of {net} from {start} to {end}: move a part.")
            self._lay(net, path, width)
            waiting.remove(end)
            joined.append(end)

    def stitch(self, net: str, spacing: int, avoid: Sequence[Rect]) -> None:
        """Vias every `spacing` steps of the grid, wherever there is ample room on both layers."""
        taken = {(x, y) for x, y, _ in self._blocked(None, VIA_DIAMETER)}
        taken.update(cell for area in avoid for cell in self._near(area, VIA_DIAMETER / 2))
        for x, y in sorted(self._inside - taken):
            if x % (2 * spacing) == y % (2 * spacing) == 0:
                self.vias.append(Obstacle(net, Rect(*self._point(x, y), 0, 0), VIA_DIAMETER / 2))

    def _search(
        self, start: tuple[int, int], goal: tuple[int, int], blocked: set[_Cell], no_via: set[tuple[int, int]]
    ) -> list[_Cell]:
        """A* over cell and heading. A track turns by 45 degrees at most."""
        came_from: dict[tuple[_Cell, int], tuple[_Cell, int] | None] = {}
        queue: list[tuple[float, float, tuple[_Cell, int], tuple[_Cell, int] | None]] = [
            (0.0, 0.0, ((*start, layer), heading), None) for layer in LAYERS for heading in range(8)
        ]
        while queue:
            _, cost, state, previous = heapq.heappop(queue)
            if state in came_from:
                continue
            came_from[state] = previous
            (x, y, layer), heading = state
            if (x, y) == goal:
                path = [state]
                while earlier := came_from[path[-1]]:
                    path.append(earlier)
                return [cell for cell, _ in reversed(path)]
            moves: list[tuple[_Cell, int, float]] = []
            for turn in (-1, 0, 1):
                dx, dy = _STEPS[(heading + turn) % 8]
                cell = (x + 2 * dx, y + 2 * dy, layer)
                if cell[:2] in self._inside and blocked.isdisjoint((cell, (x + dx, y + dy, layer))):
                    moves.append((cell, (heading + turn) % 8, math.hypot(dx, dy) + _BEND * abs(turn)))
            if (x, y) not in no_via:
                moves += [((x, y, 1 - layer), way, _VIA) for way in range(8)]
            for cell, way, price in moves:
                if (cell, way) not in came_from:
                    short, long = sorted((abs(cell[0] - goal[0]) / 2, abs(cell[1] - goal[1]) / 2))
                    # Rounded, so that equal paths tie in the same way on every machine.
                    spent = round(cost + price, 2)
                    heapq.heappush(queue, (round(spent + long + 0.41 * short, 2), spent, (cell, way), state))
        return []

    def _lay(self, net: str, path: list[_Cell], width: float) -> None:
        for _, group in groupby(pairwise(path), lambda step: [b - a for a, b in zip(*step, strict=True)]):
            steps = list(group)
            first, last = steps[0][0], steps[-1][1]
            start, end = self._point(*first[:2]), self._point(*last[:2])
            if first[2] == last[2]:
                self.tracks.append(Track(net, first[2], start, end, width))
            else:
                self.vias.append(Obstacle(net, Rect(*start, 0, 0), VIA_DIAMETER / 2))

    def _blocked(self, net: str | None, half_width: float) -> set[_Cell]:
        blocked: set[_Cell] = set()
        for obstacle in (*self._obstacles, *self.vias):
            if obstacle.net != net:
                cells = self._near(obstacle.core, obstacle.radius + CLEARANCE + half_width)
                blocked.update((x, y, layer) for x, y in cells for layer in LAYERS)
        for track in self.tracks:
            if track.net != net:
                around = list(self._near(Rect(*self._origin, 0, 0), track.width / 2 + CLEARANCE + half_width))
                (x0, y0), (x1, y1) = self._snap(track.start), self._snap(track.end)
                length = max(abs(x1 - x0), abs(y1 - y0))
                for along in range(length + 1):
                    x, y = x0 + (x1 - x0) * along // length, y0 + (y1 - y0) * along // length
                    blocked.update((x + dx, y + dy, track.layer) for dx, dy in around)
        return blocked

    def _near(self, core: Rect, reach: float) -> Iterator[tuple[int, int]]:
        x0, y0 = self._snap((core.left - reach, core.front - reach))
        x1, y1 = self._snap((core.right + reach, core.back + reach))
        for x in range(x0 - 1, x1 + 2):
            for y in range(y0 - 1, y1 + 2):
                px, py = self._point(x, y)
                gap = max(core.left - px, 0, px - core.right), max(core.front - py, 0, py - core.back)
                if math.hypot(*gap) < reach:
                    yield x, y

    def _snap(self, point: Point) -> tuple[int, int]:
        x, y = (2 * round((at - zero) / GRID) for at, zero in zip(point, self._origin, strict=True))
        return x, y

    def _point(self, x: int, y: int) -> Point:
        return self._origin[0] + x * GRID / 2, self._origin[1] + y * GRID / 2
