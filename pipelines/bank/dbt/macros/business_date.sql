{% macro business_date() -%}
    date '{{ var("business_date") }}'
{%- endmacro %}
