# Runs every phase but the build, and the metrics exporter. It has no dbt.
ARG BASE=python:3.11-slim-bookworm
ARG DBT_RUNNER=dayclose-dbt-runner

FROM ${DBT_RUNNER} AS release

FROM ${BASE} AS dependencies
# The system's trust store, where a base image or a mount can add the CA of a package mirror.
ENV PIP_CERT=/etc/ssl/certs/ca-certificates.crt SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
RUN pip install --quiet --no-cache-dir --root-user-action ignore uv==0.14.0
COPY images/ingest/requirements.txt /tmp/
RUN uv venv --quiet --python python /opt/venv \
    && uv pip install --quiet --python /opt/venv --no-cache --no-deps --compile-bytecode -r /tmp/requirements.txt

FROM ${BASE}
COPY --from=dependencies /opt/venv /opt/venv
COPY --from=release /opt/dayclose /opt/dayclose
ARG COMMIT
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines DAYCLOSE_COMMIT=$COMMIT
USER 65534:65534
ENTRYPOINT ["dayclose"]
