# Runs the build phase. The other two images copy /opt/dayclose from this one, so all three hold one release.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS dependencies
COPY images/install.sh images/dbt-runner/requirements.txt /opt/
RUN sh /opt/install.sh
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines DO_NOT_TRACK=1

FROM dependencies AS bake
ENV PIP_CERT=/etc/ssl/certs/ca-certificates.crt SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
# git is for `dbt deps`.
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends git >/dev/null \
    && pip install --quiet --no-cache-dir --root-user-action ignore uv==0.14.0
# Anything that pip can install: a folder or wheel under /source, or a URL.
ARG DAYCLOSE=/source
COPY . /source
RUN uv pip install --quiet --python /opt/venv --no-deps --compile-bytecode --target /opt/dayclose/lib "$DAYCLOSE" \
    && cp -r /source/pipelines /source/secrets /source/dags /opt/dayclose/ \
    && dayclose chore each-pipeline bake \
    && chmod -R a+rX /opt/dayclose

FROM dependencies
USER 65534:65534
ENTRYPOINT ["dayclose"]
COPY --from=bake /opt/dayclose /opt/dayclose
ARG COMMIT
ENV DAYCLOSE_COMMIT=$COMMIT
