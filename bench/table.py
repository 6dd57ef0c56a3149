"""The report, in Markdown."""

import os
import platform

import numpy as np

from bench.measure import Row


def table(columns: dict[str, list[Row]]) -> str:
    """A line for each row's name, and a column for each place where it was measured."""
    by_name: dict[str, dict[str, Row]] = {}
    for place, rows in columns.items():
        for row in rows:
            by_name.setdefault(row.name, {})[place] = row
    heading = ["work", *columns, "target", "result"]
    lines = [heading, ["---"] * len(heading)]
    for name, found in by_name.items():
        figures = [f"{_number(found[p].value)} {found[p].unit}" if p in found else "" for p in columns]
        target = _target(next(iter(found.values())))
        verdict = "met" if all(row.met for row in found.values()) else "MISSED"
        lines.append([name, *figures, target, verdict if target else ""])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, numpy {np.__version__}"
    )


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _target(row: Row) -> str:
    bounds = (("at least", row.at_least), ("at most", row.at_most))
    return ", ".join(f"{words} {_number(bound)}" for words, bound in bounds if bound is not None)
