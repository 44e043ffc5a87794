environment: dev
vault: {address: "https://vault:8200", caConfigMap: vault-ca}
airflow: {users: {admin: [admin]}}
logs: {accessMode: ReadWriteOnce}
