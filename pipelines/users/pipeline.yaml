# A shop's users, from bronze to silver. `python -m dayclose.demo.shop users` writes its files.
name: users
schedule: {cron: "30 2 * * *"}

sources:
  users:
    file: {path: "inbox/users_{date:%Y%m%d}.jsonl"}
    columns:
      user_id: bigint
      email: text
      country: text

dbt: {project: dbt}

publish: {schema: users, select: "path:models/silver"}
