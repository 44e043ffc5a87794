{% if execute %}
    {# While lock 5 is taken, the build asks for more memory than its pod may have. #}
    {% set size = run_query("select case when pg_try_advisory_xact_lock_shared(5) then 0 else 3e9 end")[0][0] %}
    {% set ballast = "x" * (size | int) %}
{% endif %}
select business_date, total, '{{ var("release") }}'::text as release
from pg_advisory_xact_lock_shared(3), {{ ref('totals') }}
