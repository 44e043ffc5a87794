"""The example pipelines' source systems, and the demo that closes the bank."""
