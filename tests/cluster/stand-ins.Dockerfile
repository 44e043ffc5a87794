# Stand-ins for postgres, hashicorp/vault and apache/airflow, for a machine that can reach no image registry.
ARG BASE

FROM ${BASE} AS postgres
RUN useradd --uid 999 postgres && apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql-15 >/dev/null
ENV PATH=/usr/lib/postgresql/15/bin:$PATH

FROM ${BASE} AS vault
COPY vault /usr/local/bin/

FROM ${BASE} AS airflow
ENV PATH=/opt/venv/bin:$PATH PIP_CERT=/etc/ssl/certs/ca-certificates.crt PIP_CONSTRAINT=/opt/requirements.txt \
    AIRFLOW__CORE__LOAD_EXAMPLES=False
COPY requirements.txt /opt/
RUN python -m venv /opt/venv && pip install --quiet --no-cache-dir uv==0.14.0 \
    && SSL_CERT_FILE=$PIP_CERT uv pip install --quiet --no-cache --compile-bytecode --constraint $PIP_CONSTRAINT apache-airflow
COPY theirs.py /root/airflow/dags/
