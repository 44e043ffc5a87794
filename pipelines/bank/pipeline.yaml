# A bank's nightly close. `python -m dayclose.demo.bank` stands in for its source systems.
name: bank
schedule: {cron: "0 1 * * *", timezone: Asia/Ho_Chi_Minh, deadline: "06:00"}

wait:
  - connection: core_banking
    sql: select 1 from eod_control where day = %(date)s and closed
    timeout: 3h

sources:
  customers:
    connection: core_banking
    sql: >-
      select customer_id, national_id, full_name, segment, branch_id, updated_at
      from customers where day = %(date)s
    columns:
      customer_id: bigint
      national_id: text
      full_name: text
      segment: text
      branch_id: text
      updated_at: timestamp

  # A day's slice of a change table. int_accounts_current turns it into current state.
  accounts:
    connection: core_banking
    sql: >-
      select change_no, operation, account_no, customer_id, branch_id, currency, status, balance
      from account_changes where day = %(date)s
    columns:
      change_no: bigint
      operation: text
      account_no: text
      customer_id: bigint
      branch_id: text
      currency: text
      status: text
      balance: numeric(18,2)

  loans:
    connection: core_banking
    sql: >-
      select loan_id, customer_id, branch_id, product, currency,
        principal, outstanding, term_months, disbursed_on, overdue_since
      from loans where day = %(date)s
    columns:
      loan_id: bigint
      customer_id: bigint
      branch_id: text
      product: text
      currency: text
      principal: numeric(18,2)
      outstanding: numeric(18,2)
      term_months: integer
      disbursed_on: date
      overdue_since: date

  general_ledger:
    connection: core_banking
    sql: select gl_code, branch_id, currency, balance from general_ledger where day = %(date)s
    columns:
      gl_code: text
      branch_id: text
      currency: text
      balance: numeric(20,2)

  transactions:
    file: {path: "inbox/txn_{date:%Y%m%d}.csv"}
    columns:
      txn_id: bigint
      account_no: text
      booked_on: date
      channel: text
      direction: text
      amount: numeric(18,2)
      memo: text
    min_rows: 100

  fx_rates:
    connection: fx_api
    http: {path: "/rates/{date:%Y-%m-%d}", records: rates}
    columns:
      currency: text
      rate: numeric(12,4)
      quoted_on: date

dbt: {project: dbt}

# Besides these, dbt's tests run, and each source is compared with its earlier dates.
gate:
  - name: loans_match_ledger
    reconcile:
      actual: >-
        select branch_id, currency, sum(outstanding) from {{ ref('mart_loans') }}
        where business_date = '{{ var("business_date") }}' group by 1, 2
      expected: >-
        select branch_id, currency, sum(balance) from {{ ref('mart_ledger_balances') }}
        where business_date = '{{ var("business_date") }}' and line = 'loans' group by 1, 2
      by: [branch_id, currency]
      tolerance: 0.01%

  - name: deposits_match_ledger
    reconcile:
      actual: select sum(balance_vnd) from {{ ref('dim_accounts') }}
      expected: select sum(balance_vnd) from {{ ref('int_ledger_valued') }} where line = 'deposits'
      tolerance: 0.01%

  - name: payments_match_ledger
    reconcile:
      actual: select currency, sum(amount) from {{ ref('int_transactions_valued') }} group by 1
      expected: select currency, sum(balance) from {{ ref('int_ledger_valued') }} where line = 'payments' group by 1
      by: [currency]

  - name: no_duplicate_customers
    no_rows: >-
      select array_agg(customer_id order by customer_id) as customer_ids from {{ ref('dim_customers') }}
      group by national_id having count(*) > 1

  - name: rates_are_fresh
    freshness: {of: "ref('stg_fx_rates')", column: quoted_on}

  - name: bad_debt_is_steady
    severity: warn
    distribution: {of: "ref('mart_npl_ratio')", measure: sum(npl_vnd), tolerance: 25%}

publish: {schema: bank, select: "path:models/marts"}
