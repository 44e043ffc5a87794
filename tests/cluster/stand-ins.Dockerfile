# Stand-ins for postgres and hashicorp/vault, for a machine that can reach no image registry.
ARG BASE

FROM ${BASE} AS postgres
RUN useradd --uid 999 postgres && apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql-15 >/dev/null
ENV PATH=/usr/lib/postgresql/15/bin:$PATH

FROM ${BASE} AS vault
COPY vault /usr/local/bin/
