import { type Migration, sql } from "kysely";

export const effects: Migration = {
  async up(db) {
    await sql`
      create table effect_connections (
        id uuid primary key,
        workspace_id uuid not null references workspaces on delete cascade,
        name text not null,
        adapter text not null,
        source text not null,
        secret bytea,
        created_at timestamptz not null,
        unique (workspace_id, name)
      );

      create table effect_contracts (
        id uuid primary key default gen_random_uuid(),
        number bigint generated always as identity,
        workspace_id uuid not null references workspaces on delete cascade,
        idempotency_key text not null,
        connection_id uuid not null,
        target text not null,
        repository text,
        correlation_key text not null,
        expected text not null,
        marker text not null,
        marker_issued_at timestamptz not null,
        created_at timestamptz not null,
        unique (workspace_id, idempotency_key)
      );
      create index effect_contracts_newest on effect_contracts (workspace_id, number);
      create index effect_contracts_correlation on effect_contracts (workspace_id, correlation_key);

      create table effect_verifications (
        id uuid primary key default gen_random_uuid(),
        number bigint generated always as identity,
        contract_id uuid not null references effect_contracts on delete cascade,
        idempotency_key text not null,
        claimed_until timestamptz not null,
        verdict text,
        result text,
        receipt_id text,
        unique (contract_id, idempotency_key)
      );

      create table effect_fixture_issues (
        connection_id uuid not null references effect_connections on delete cascade,
        number integer not null,
        issue text not null,
        primary key (connection_id, number)
      );
    `.execute(db);
  },
};
