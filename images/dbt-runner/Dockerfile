# Runs the build phase. The other two images copy /opt/dayclose from this one, so all three hold one release.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS dependencies
# The system's trust store, where a base image or a mount can add the CA of a package mirror.
ENV PIP_CERT=/etc/ssl/certs/ca-certificates.crt SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
RUN pip install --quiet --no-cache-dir --root-user-action ignore uv==0.14.0
COPY images/dbt-runner/requirements.txt /tmp/
RUN uv venv --quiet --python python /opt/venv \
    && uv pip install --quiet --python /opt/venv --no-cache --no-deps --compile-bytecode -r /tmp/requirements.txt

FROM dependencies AS bake
# Anything that pip can install: a folder or wheel under /source, or a URL.
ARG DAYCLOSE=/source
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib DO_NOT_TRACK=1
COPY . /source
RUN uv pip install --quiet --python /opt/venv --no-deps --compile-bytecode --target /opt/dayclose/lib "$DAYCLOSE" \
    && cp -r /source/pipelines /source/secrets /opt/dayclose/ \
    && printf '%s\0' /opt/dayclose/pipelines/*/pipeline.yaml | xargs -0 -n 1 -P 4 dayclose bake \
    && chmod -R a+rX /opt/dayclose

FROM ${BASE}
COPY --from=dependencies /opt/venv /opt/venv
COPY --from=bake /opt/dayclose /opt/dayclose
ARG COMMIT
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines DAYCLOSE_COMMIT=$COMMIT DO_NOT_TRACK=1
USER 65534:65534
ENTRYPOINT ["dayclose"]
