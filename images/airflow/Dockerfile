# Runs Airflow. It has no dbt: the DAGs are drawn from the manifests that the dbt-runner image baked.
ARG BASE=python:3.11-slim-bookworm
ARG DBT_RUNNER=dayclose-dbt-runner

FROM ${DBT_RUNNER} AS release

FROM ${BASE}
COPY images/install.sh images/airflow/requirements.txt /opt/
RUN sh /opt/install.sh
ENV PATH=/opt/dayclose/lib/bin:/opt/venv/bin:$PATH PYTHONPATH=/opt/dayclose/lib PYTHONUNBUFFERED=1 HOME=/tmp \
    DAYCLOSE_PIPELINES=/opt/dayclose/pipelines \
    AIRFLOW_HOME=/tmp/airflow AIRFLOW__CORE__DAGS_FOLDER=/opt/dayclose/dags AIRFLOW__CORE__LOAD_EXAMPLES=False
USER 65534:65534
ENTRYPOINT ["airflow"]
COPY --from=release /opt/dayclose /opt/dayclose
ARG COMMIT
ENV DAYCLOSE_COMMIT=$COMMIT
