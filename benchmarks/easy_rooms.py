"""`first` on large rooms in which each box is a few pushes from a target of its own."""

from tests.boards import EASY_LAYOUTS, easy_room

from .tools import ROOT, Setting, solve, table, use_cores

_BOXES, _SECONDS = (20, 50, 100, 200), 10


def run(setting: Setting) -> None:
    use_cores(2)
    versions = {"": ROOT} | ({", the release": setting.release} if setting.release else {})
    rows = []
    for label, root in versions.items():
        for layout in EASY_LAYOUTS:
            rooms = [easy_room(boxes, layout) for boxes in _BOXES]
            records = solve(rooms, "first", "--time-limit", _SECONDS, root=root).records
            rows.append(
                (layout + label, *(f"{r['seconds']:.1f}" if r["moves"] else "-" for r in records))
            )
    table(("Layout", *(f"{boxes} boxes, s" for boxes in _BOXES)), *rows)
