apiVersion: v2
name: dayclose
description: Airflow 3, set up to run dayclose's closes. Install one release in a namespace.
version: 0.1.0
kubeVersion: ">=1.30.0-0"
