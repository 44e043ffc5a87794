"""What the chart tells the DAGs, in the JSON file at $DAYCLOSE_PODS."""

import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel


class Pools(BaseModel):
    eod: str = "eod"
    backfill: str = "backfill"
    adhoc: str = "adhoc"


class Settings(BaseModel):
    namespace: str = "default"
    pools: Pools = Pools()
    base_url: str = "http://localhost:8080"
    four_eyes: bool = True
    retries: int = 4
    retry_delay_seconds: float = 15
    start_timeout_seconds: int = 600
    pods: dict[str, dict[str, Any]] = {}
    """A pod template for each duty."""


def load_settings() -> Settings:
    path = os.environ.get("DAYCLOSE_PODS")
    return Settings.model_validate_json(Path(path).read_bytes()) if path else Settings()
