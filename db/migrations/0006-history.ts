import { type Migration, sql } from "kysely";

export const history: Migration = {
  async up(db) {
    await sql`
      create table monitor_rollups (
        monitor_id uuid not null references monitors on delete cascade,
        start timestamptz not null,
        first float8 not null,
        last float8 not null,
        worst bigint not null,
        lowest bigint,
        hours integer not null,
        up integer not null,
        down integer not null,
        inconclusive integer not null,
        fastest real,
        slowest real,
        latencies integer[] not null,
        primary key (monitor_id, hours, start)
      );

      create table monitor_events (
        monitor_id uuid not null references monitors on delete cascade,
        at timestamptz not null,
        was text,
        primary key (monitor_id, at)
      );

      create table status_pages (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references workspaces on delete cascade,
        slug text not null constraint status_pages_slug unique,
        title text not null,
        description text not null,
        published boolean not null
      );
      create index status_pages_of_workspace on status_pages (workspace_id);

      create table status_page_monitors (
        page_id uuid not null references status_pages on delete cascade,
        monitor_id uuid not null references monitors on delete cascade,
        name text not null,
        position integer not null,
        primary key (page_id, monitor_id)
      );
      create index status_page_monitors_monitor on status_page_monitors (monitor_id);
    `.execute(db);
  },
};
