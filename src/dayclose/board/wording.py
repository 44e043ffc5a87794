"""How the board spells states and figures."""

from typing import Any

STATES = ("published", "waived", "stale", "running", "waiting", "quarantined", "skipped", "not started")
# Every state has a sign of its own, so that none is told by colour alone.
MARKS = dict(zip(STATES, "✓W↻▶…✕–?", strict=True)) | {
    "success": "✓",
    "pass": "✓",
    "done": "✓",
    "warn": "!",
    "fail": "✕",
    "error": "✕",
    "failed": "✕",
    "refused": "✕",
    "superseded": "–",
    "test": "–",
}


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    if seconds < 60:
        return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 10 else 0}f} s"
    minutes, hours = int(seconds // 60), int(seconds // 3600)
    if not hours:
        return f"{minutes} min {seconds % 60:.0f} s"
    return f"{hours} h {minutes % 60} min" if hours < 48 else f"{hours // 24} days"


def number(count: float | None) -> str:
    return "–" if count is None else f"{count:,.0f}"


def values(measured: Any, path: str = "") -> list[tuple[str, str]]:
    """A check's nested measurements, as labelled values."""
    if isinstance(measured, list):
        measured = dict(enumerate(measured, start=1))
    if not isinstance(measured, dict):
        return [(path, "null" if measured is None else str(measured))]
    return [pair for key, value in measured.items() for pair in values(value, f"{path} · {key}" if path else str(key))]
