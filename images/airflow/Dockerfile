# Runs Airflow. It has no dbt: the DAGs are drawn from the manifests that the dbt-runner image baked.
ARG BASE=python:3.11-slim-bookworm
ARG DBT_RUNNER=dayclose-dbt-runner

FROM ${DBT_RUNNER} AS release

FROM ${BASE}
# The system's trust store is where a base image or a mount can add the CA of a package mirror.
COPY images/airflow/requirements.txt /opt/
RUN export PIP_CERT=/etc/ssl/certs/ca-certificates.crt SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt \
    && pip install --quiet --no-cache-dir --root-user-action ignore --target /tmp/uv uv==0.14.0 \
    && /tmp/uv/bin/uv venv --quiet --no-cache --python python /opt/venv \
    && /tmp/uv/bin/uv pip install --quiet --no-cache --python /opt/venv --no-deps --compile-bytecode -r /opt/requirements.txt \
    && rm -r /tmp/uv
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines \
    AIRFLOW_HOME=/tmp/airflow AIRFLOW__CORE__DAGS_FOLDER=/opt/dayclose/dags AIRFLOW__CORE__LOAD_EXAMPLES=False
USER 65534:65534
ENTRYPOINT ["airflow"]
COPY --from=release /opt/dayclose /opt/dayclose
ARG COMMIT
ENV DAYCLOSE_COMMIT=$COMMIT
