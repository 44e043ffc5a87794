"""Builds, deploys and tests dayclose on a real cluster. See `python -m tests.cluster --help`."""
