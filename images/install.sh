#!/bin/sh
# Installs /opt/requirements.txt into /opt/venv, and leaves no installer behind.
set -eu
# The system's trust store is where a base image or a mount can add the CA of a package mirror.
export PIP_CERT=/etc/ssl/certs/ca-certificates.crt SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
pip install --quiet --no-cache-dir --root-user-action ignore --target /tmp/uv uv==0.14.0
/tmp/uv/bin/uv venv --quiet --no-cache --python python /opt/venv
/tmp/uv/bin/uv pip install --quiet --no-cache --python /opt/venv --no-deps --compile-bytecode -r /opt/requirements.txt
rm -r /tmp/uv
