"""Whole operations on a pipeline, made of its phases and run in this process."""

from dayclose.closing.sequence import close, close_range
from dayclose.warehouse.runs import Request

__all__ = ["Request", "close", "close_range"]
