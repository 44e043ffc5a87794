# The peers, on top of dayclose's own images, so that all run the same Airflow, dbt and project.
ARG AIRFLOW
ARG DBT_RUNNER

FROM ${AIRFLOW} AS pods
COPY one_pod.py /opt/dayclose/dags/

FROM pods AS cosmos
USER root
RUN pip --python /opt/venv/bin/python install --quiet --no-cache-dir astronomer-cosmos==1.15.1
COPY cosmos_watcher.py /opt/dayclose/dags/
USER 65534:65534

FROM ${DBT_RUNNER} AS dagster
USER root
RUN pip --python /opt/venv/bin/python install --quiet --no-cache-dir dagster-dbt==0.29.27 'dbt-core<1.12'
COPY dagster_assets.py /opt/peers/
USER 65534:65534

FROM ${DBT_RUNNER} AS sqlmesh
USER root
RUN pip --python /opt/venv/bin/python install --quiet --no-cache-dir sqlmesh==0.236.4 'dbt-core<1.12'
COPY sqlmesh_run.py /opt/peers/
USER 65534:65534
