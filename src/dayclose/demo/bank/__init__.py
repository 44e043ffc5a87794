"""The source systems of pipelines/bank: a core-banking database, a payments file and an FX API."""
