"""pipeline.yaml and the business calendar."""
