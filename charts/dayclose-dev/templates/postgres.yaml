{{ include "dev.serviceAndClaim" (dict "name" "postgres" "port" 5432) }}
---
{{ include "dev.workload" (dict "name" "postgres" "user" 999) }}
      containers:
        - name: postgres
          image: {{ quote .Values.images.postgres }}
          command:
            - bash
            - -ec
            - |
              if [ ! -f "$PGDATA/PG_VERSION" ]; then
                initdb -U postgres --pwfile <(echo "$PASSWORD") --auth-host scram-sha-256 --auth-local trust -E UTF8 --no-locale
                echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
              fi
              chmod 700 "$PGDATA"
              rm -f "$PGDATA/postmaster.pid"
              exec postgres -h '*' -k /tmp -c max_connections=300 -c max_locks_per_transaction=512
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: PGHOST, value: /tmp}
            - name: PASSWORD
              {{ include "dev.password" "postgres" }}
          {{- /* SIGTERM would wait for Airflow to let go of its connections. */}}
          lifecycle: {preStop: {exec: {command: [pg_ctl, stop, --mode=fast]}}}
          startupProbe: {exec: {command: [pg_isready, -U, postgres]}, periodSeconds: 1, failureThreshold: 120}
          volumeMounts: [{name: data, mountPath: /data}]
          {{ include "dev.restricted" . }}
      volumes: [{name: data, persistentVolumeClaim: {claimName: postgres}}]
