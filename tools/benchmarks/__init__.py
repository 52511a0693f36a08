"""Each module prints a Markdown table for docs/measurements.md. Run them on a quiet machine."""

from collections.abc import Callable
from time import perf_counter


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def race(*contenders: Callable[[], object], seconds: float = 2) -> list[float]:
    """Each one's median time. They take turns, so that a slow spell hits them all alike."""
    times: list[list[float]] = [[] for _ in contenders]
    deadline = perf_counter() + seconds
    while perf_counter() < deadline or len(times[0]) < 5:
        for contender, taken in zip(contenders, times):
            start = perf_counter()
            contender()
            taken.append(perf_counter() - start)
    return [sorted(taken)[len(taken) // 2] for taken in times]
