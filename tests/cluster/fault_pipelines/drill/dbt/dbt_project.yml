name: drill
profile: drill
vars: {release: one}
models: {drill: {+materialized: table}}
