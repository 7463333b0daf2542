import { type Migration, sql } from "kysely";

export const monitors: Migration = {
  async up(db) {
    await sql`
      create table credentials (
        id uuid primary key,
        workspace_id uuid not null references workspaces on delete cascade,
        name text not null,
        type text not null,
        origin text not null,
        settings text not null,
        secret bytea not null,
        token bytea,
        token_fetched_at timestamptz,
        token_stale_at timestamptz,
        token_claimed_until timestamptz,
        created_at timestamptz not null default now(),
        updated_at timestamptz not null default now(),
        unique (workspace_id, name)
      );

      create table monitors (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references workspaces on delete cascade,
        name text not null,
        kind text not null,
        input text not null,
        every_seconds integer not null,
        seed integer not null default floor(random() * 2147483647),
        tags text[] not null default '{}',
        paused text check (paused in ('owner', 'plan')),
        maintenance text not null default '[]',
        alerts text not null default '{}',
        credential text,
        host text not null,
        host_limit integer not null default 600,
        revision integer not null default 1,
        created_at timestamptz not null default now(),
        unique (workspace_id, name),
        -- Deferred, so that deleting a workspace may take its credentials before its monitors.
        foreign key (workspace_id, credential) references credentials (workspace_id, name) deferrable initially deferred
      );
      create index monitors_credential on monitors (workspace_id, credential) where credential is not null;

      create table monitor_loads (
        monitor_id uuid not null references monitors on delete cascade,
        host text not null,
        per_minute double precision not null,
        primary key (monitor_id, host)
      );
      create index monitor_loads_host on monitor_loads (host) include (per_minute);

      create table hosts (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references workspaces on delete cascade,
        host text not null,
        token text not null,
        proved_by text,
        proved_at timestamptz,
        missing_since timestamptz,
        checked_at timestamptz,
        failure text,
        contract_url text,
        unlisted boolean not null default false,
        page_changed_at timestamptz,
        created_at timestamptz not null default now(),
        unique (workspace_id, host)
      );
      create index hosts_proved on hosts (host) where proved_at is not null;
    `.execute(db);
  },
};
