apiVersion: v2
name: dayclose-dev
description: A throwaway PostgreSQL, Vault and demo sources for the dayclose chart. It keeps Vault's root token in a Secret.
version: 0.1.0
