# Values for the dayclose-dev chart: the sources of the bank example.
sources:
  prepare: [python, -m, dayclose.demo.bank, prepare, --core-uri, $(SOURCE_URI), --inbox, /inbox, --from, "2026-01-15", --to, "2026-01-17"]
  serve: [python, -m, dayclose.demo.bank, serve-fx, --host, 0.0.0.0, --port, "8000"]
  connections:
    core_banking: {duties: [ingest], uri: $SOURCE_URI}
    fx_api: {duties: [ingest], uri: "http://sources:8000"}
