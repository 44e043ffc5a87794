# Runs every phase but the build, and the metrics exporter. It has no dbt.
ARG BASE=python:3.11-slim-bookworm
ARG DBT_RUNNER=dayclose-dbt-runner

FROM ${DBT_RUNNER} AS release

FROM ${BASE}
COPY images/install.sh images/ingest/requirements.txt /opt/
RUN sh /opt/install.sh
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines
USER 65534:65534
ENTRYPOINT ["dayclose"]
COPY --from=release /opt/dayclose /opt/dayclose
ARG COMMIT
ENV DAYCLOSE_COMMIT=$COMMIT
