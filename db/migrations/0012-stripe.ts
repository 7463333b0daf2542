import { type Migration, sql } from "kysely";

export const stripe: Migration = {
  async up(db) {
    await sql`
      create table stripe_customers (
        workspace_id uuid primary key references workspaces on delete cascade,
        customer_id text not null unique,
        status text,
        period_start timestamptz,
        period_end timestamptz,
        ends_at timestamptz,
        grace_until timestamptz,
        gave_plan boolean not null default false,
        batched_through bigint not null default 0,
        synced_at timestamptz not null
      );

      create table stripe_batches (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references stripe_customers on delete cascade,
        micros bigint not null check (micros > 0),
        at timestamptz not null,
        state text not null default 'waiting' check (state in ('waiting', 'delivered', 'written off')),
        first_sent_at timestamptz
      );
      create index stripe_batches_at on stripe_batches (workspace_id, at);
      create index stripe_batches_waiting on stripe_batches (workspace_id) where state = 'waiting';
    `.execute(db);
  },
};
