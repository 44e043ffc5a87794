{# The dong has no minor unit. #}
{% macro in_dong(amount, rate) -%}
    round({{ amount }} * {{ rate }})::numeric(24, 0)
{%- endmacro %}

{% macro ratio(part, whole) -%}
    round({{ part }} / nullif({{ whole }}, 0), 6)::numeric(18, 6)
{%- endmacro %}
