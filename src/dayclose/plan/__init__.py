"""Who owns which dates, what a close must copy, and in which order dates run. No I/O but the baked graph."""
