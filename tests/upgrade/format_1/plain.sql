SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA crm;
CREATE SCHEMA raw_shop;
CREATE SCHEMA shop;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE crm.people (
    name text,
    tier text,
    email text
);
CREATE TABLE raw_shop.orders (
    id bigint,
    buyer text,
    amount bigint,
    business_date date
);
CREATE TABLE shop.balance_history (
    buyer text,
    balance numeric,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE shop.balances (
    buyer text,
    balance numeric
);
CREATE TABLE shop.buyers (
    buyer text NOT NULL,
    is_large boolean
);
CREATE TABLE shop.dated_with_policy (
    business_date date,
    buyer text
);
CREATE TABLE shop.incremental_revoked (
    business_date date,
    buyer text
);
CREATE TABLE shop.sales (
    business_date date,
    id bigint,
    buyer text,
    amount bigint,
    doubled bigint
);
CREATE VIEW shop.large_sales AS
 SELECT id,
    amount
   FROM shop.sales
  WHERE (amount >= 50);
CREATE VIEW shop.masked AS
 SELECT buyer,
        CASE
            WHEN (CURRENT_USER <> 'shop_intern'::name) THEN balance
            ELSE NULL::numeric
        END AS balance
   FROM shop.balances;
CREATE VIEW shop.masked_outside AS
 SELECT name,
        CASE
            WHEN (CURRENT_USER <> 'shop_intern'::name) THEN email
            ELSE NULL::text
        END AS email
   FROM crm.people;
CREATE VIEW shop.masked_under_a_view AS
 SELECT buyer,
        CASE
            WHEN (CURRENT_USER <> 'shop_intern'::name) THEN balance
            ELSE NULL::numeric
        END AS balance
   FROM shop.balances;
CREATE TABLE shop.nights (
    nights bigint,
    latest date
);
CREATE TABLE shop.one_column (
    buyer text,
    balance numeric
);
CREATE TABLE shop.payments (
    id bigint NOT NULL,
    buyer text,
    amount bigint,
    CONSTRAINT payments_amount_check CHECK ((amount > 0))
);
CREATE TABLE shop.people_history (
    name text,
    tier text,
    email text,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE shop.private_nights (
    night date,
    note text
);
CREATE TABLE shop.pseudonyms (
    pseudonym text
);
CREATE TABLE shop.revoked (
    buyer text,
    balance numeric
);
CREATE TABLE shop.summary (
    as_of date,
    total numeric
);
CREATE TABLE shop.tiers (
    tier text,
    people bigint
);
CREATE TABLE shop.visits (
    business_date date,
    buyer text
);
CREATE TABLE shop.with_policy (
    buyer text,
    balance numeric
);
COPY crm.people (name, tier, email) FROM stdin;
ann	gold	ann@example.com
bob	gold	bob@example.com
\.
COPY raw_shop.orders (id, buyer, amount, business_date) FROM stdin;
1	ann	10	2026-01-05
2	bob	20	2026-01-05
3	ann	30	2026-01-06
4	cy	40	2026-01-07
5	bob	50	2026-01-12
6	bob	60	2026-01-12
7	ann	70	2026-01-13
\.
COPY shop.balance_history (buyer, balance, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
cy	40	744671c9d7d2d040ffec6b4f556a61c8	2027-01-04 13:54:02.416709	2027-01-04 13:54:02.416709	\N
bob	20	c00941865f887ecc222e88dddc358ba3	2027-01-04 13:53:57.720363	2027-01-04 13:53:57.720363	2027-01-04 13:54:10.143332
bob	130	80080525d4bb2cbecfe2a824987b42d6	2027-01-04 13:54:10.143332	2027-01-04 13:54:10.143332	\N
ann	40	0e76747a8c49f7695159dd46e6fdc749	2027-01-04 13:53:57.720363	2027-01-04 13:53:57.720363	2027-01-04 13:54:22.110678
ann	110	4d1f3abcb3f01ed7304c722650e54f28	2027-01-04 13:54:22.110678	2027-01-04 13:54:22.110678	\N
\.
COPY shop.balances (buyer, balance) FROM stdin;
cy	40
bob	130
ann	110
\.
COPY shop.buyers (buyer, is_large) FROM stdin;
bob	f
ann	f
cy	f
\.
COPY shop.dated_with_policy (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
\.
COPY shop.incremental_revoked (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
\.
COPY shop.nights (nights, latest) FROM stdin;
8	2026-01-13
\.
COPY shop.one_column (buyer, balance) FROM stdin;
cy	40
bob	130
ann	110
\.
COPY shop.payments (id, buyer, amount) FROM stdin;
1	ann	10
2	bob	20
3	ann	30
4	cy	40
5	bob	50
6	bob	60
7	ann	70
\.
COPY shop.people_history (name, tier, email, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
ann	gold	ann@example.com	695a3843f6692c800e955333e6fa99bb	2027-01-04 13:53:57.455168	2027-01-04 13:53:57.455168	\N
bob	iron	bob@example.com	3c49d5a164b054f9b4541e3e45a89fa6	2027-01-04 13:53:57.455168	2027-01-04 13:53:57.455168	2027-01-04 13:54:02.069975
bob	silver	bob@example.com	06fed59370ecb015844ee1694792afd8	2027-01-04 13:54:02.069975	2027-01-04 13:54:02.069975	2027-01-04 13:54:21.692933
bob	gold	bob@example.com	4fe9cf9dcb708d1db7ba8360bf4290a0	2027-01-04 13:54:21.692933	2027-01-04 13:54:21.692933	\N
\.
COPY shop.private_nights (night, note) FROM stdin;
2026-01-06	twice
2026-01-06	twice
2026-01-07	twice
2026-01-07	twice
2026-01-12	twice
2026-01-12	twice
2026-01-13	twice
2026-01-13	twice
\.
COPY shop.pseudonyms (pseudonym) FROM stdin;
a4fdd4a0d7dc22fee0f762fb39800a14
37f92a7dcb5c8228edb84cb7e90464ad
588aec48a1fe8f64c64813bc75957e86
\.
COPY shop.revoked (buyer, balance) FROM stdin;
cy	40
bob	130
ann	110
\.
COPY shop.sales (business_date, id, buyer, amount, doubled) FROM stdin;
2026-01-05	1	ann	10	\N
2026-01-05	2	bob	20	\N
2026-01-06	3	ann	30	\N
2026-01-07	4	cy	40	\N
2026-01-12	5	bob	50	\N
2026-01-12	6	bob	60	\N
2026-01-13	7	ann	70	140
\.
COPY shop.summary (as_of, total) FROM stdin;
2026-01-13	280
\.
COPY shop.tiers (tier, people) FROM stdin;
gold	2
\.
COPY shop.visits (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
\.
COPY shop.with_policy (buyer, balance) FROM stdin;
cy	40
bob	130
ann	110
\.
ALTER TABLE ONLY shop.buyers
    ADD CONSTRAINT buyers_pkey PRIMARY KEY (buyer);
ALTER TABLE ONLY shop.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.payments
    ADD CONSTRAINT payments_buyer_fkey FOREIGN KEY (buyer) REFERENCES shop.buyers(buyer);
ALTER TABLE shop.dated_with_policy ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_ann ON shop.dated_with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
CREATE POLICY only_ann ON shop.with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
ALTER TABLE shop.with_policy ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA shop TO shop_analyst;
GRANT USAGE ON SCHEMA shop TO shop_intern;
GRANT SELECT ON TABLE shop.balance_history TO shop_analyst;
GRANT SELECT ON TABLE shop.balance_history TO shop_intern;
GRANT SELECT ON TABLE shop.balances TO shop_analyst;
GRANT SELECT ON TABLE shop.balances TO shop_intern;
GRANT SELECT ON TABLE shop.buyers TO shop_analyst;
GRANT SELECT ON TABLE shop.buyers TO shop_intern;
GRANT SELECT ON TABLE shop.dated_with_policy TO shop_analyst;
GRANT SELECT ON TABLE shop.dated_with_policy TO shop_intern;
GRANT SELECT ON TABLE shop.incremental_revoked TO shop_analyst;
GRANT SELECT ON TABLE shop.sales TO shop_analyst;
GRANT SELECT ON TABLE shop.sales TO shop_intern;
GRANT SELECT ON TABLE shop.large_sales TO shop_analyst;
GRANT SELECT ON TABLE shop.large_sales TO shop_intern;
GRANT SELECT ON TABLE shop.masked TO shop_analyst;
GRANT SELECT ON TABLE shop.masked TO shop_intern;
GRANT SELECT ON TABLE shop.masked_outside TO shop_analyst;
GRANT SELECT ON TABLE shop.masked_outside TO shop_intern;
GRANT SELECT ON TABLE shop.masked_under_a_view TO shop_analyst;
GRANT SELECT ON TABLE shop.masked_under_a_view TO shop_intern;
GRANT SELECT ON TABLE shop.nights TO shop_analyst;
GRANT SELECT ON TABLE shop.nights TO shop_intern;
GRANT SELECT ON TABLE shop.one_column TO shop_analyst;
GRANT SELECT(buyer) ON TABLE shop.one_column TO shop_intern;
GRANT SELECT ON TABLE shop.payments TO shop_analyst;
GRANT SELECT ON TABLE shop.payments TO shop_intern;
GRANT SELECT ON TABLE shop.people_history TO shop_analyst;
GRANT SELECT ON TABLE shop.people_history TO shop_intern;
GRANT SELECT ON TABLE shop.private_nights TO shop_analyst;
GRANT SELECT ON TABLE shop.private_nights TO shop_intern;
GRANT SELECT ON TABLE shop.pseudonyms TO shop_analyst;
GRANT SELECT ON TABLE shop.pseudonyms TO shop_intern;
GRANT SELECT ON TABLE shop.revoked TO shop_analyst;
GRANT SELECT ON TABLE shop.summary TO shop_analyst;
GRANT SELECT ON TABLE shop.summary TO shop_intern;
GRANT SELECT ON TABLE shop.tiers TO shop_analyst;
GRANT SELECT ON TABLE shop.tiers TO shop_intern;
GRANT SELECT ON TABLE shop.visits TO shop_analyst;
GRANT SELECT ON TABLE shop.visits TO shop_intern;
GRANT SELECT ON TABLE shop.with_policy TO shop_analyst;
GRANT SELECT ON TABLE shop.with_policy TO shop_intern;
ALTER DEFAULT PRIVILEGES FOR ROLE postgres IN SCHEMA shop GRANT SELECT ON TABLES TO shop_analyst;
ALTER DEFAULT PRIVILEGES FOR ROLE postgres IN SCHEMA shop GRANT SELECT ON TABLES TO shop_intern;
