"""The examples in the manual."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, label):
    """The page's fenced blocks that have this label."""
    return re.findall(rf"^```{label}\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)
