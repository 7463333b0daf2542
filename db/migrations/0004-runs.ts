import { type Migration, sql } from "kysely";

export const runs: Migration = {
  async up(db) {
    await sql`
      alter table receipts
        add monitor_id uuid references monitors on delete cascade,
        add template integer,
        add shared boolean not null default false,
        alter evidence drop not null;
      create index receipts_monitor_id on receipts (monitor_id) where monitor_id is not null;

      create table receipt_templates (
        monitor_id uuid not null references monitors on delete cascade,
        number integer not null,
        since timestamptz not null,
        content text not null,
        primary key (monitor_id, number)
      );

      create table monitor_bodies (
        monitor_id uuid not null references monitors on delete cascade,
        digest text not null references bodies,
        named_until timestamptz not null,
        primary key (monitor_id, digest)
      );
      create index monitor_bodies_digest on monitor_bodies (digest);
      create index monitor_bodies_named_until on monitor_bodies (monitor_id, named_until);

      -- However a link goes, by a cascade too, its body is left for the sweep to look at.
      create table loose_bodies (id bigint generated always as identity primary key, digest text not null);
      create function loosen_body() returns trigger language plpgsql as $$
        begin insert into loose_bodies (digest) values (old.digest); return null; end
      $$;
      create trigger loosen after delete on receipt_bodies for each row execute function loosen_body();
      create trigger loosen after delete on monitor_bodies for each row execute function loosen_body();

      create table monitor_runs (
        monitor_id uuid not null references monitors on delete cascade,
        at timestamptz not null,
        ms integer,
        status text not null,
        receipt_id text not null,
        detail text,
        primary key (monitor_id, at)
      );

      -- Half of each page is left free, so that a claim rewrites its row in place.
      create table monitor_state (
        monitor_id uuid primary key references monitors on delete cascade,
        workspace_id uuid not null,
        heavy boolean not null,
        every_seconds integer not null,
        revision integer not null,
        next_at timestamptz,
        claim uuid,
        claimed_at timestamptz,
        claimed_slot timestamptz,
        claimed_until timestamptz,
        last_at timestamptz,
        last_status text,
        last_ms integer,
        last_summary text,
        last_grade text,
        last_score double precision,
        last_receipt_id text,
        last_digest text,
        recent text not null default '',
        memory text,
        alert_state text,
        template integer not null default 0,
        template_waste integer not null default 0,
        bodies_key text
      ) with (fillfactor = 50);
      create index monitor_state_next_at on monitor_state (next_at) where next_at is not null;

      -- Every next_at moves on within an interval, so statistics always say that all rows are due, and mislead the
      -- planner. Only a plain index scan also marks the dead entries that it passes.
      create function due_monitors(timestamptz)
        returns table (monitor_id uuid, workspace_id uuid, heavy boolean, next_at timestamptz)
        language plpgsql stable rows 100 set enable_seqscan = off set enable_bitmapscan = off
      as $$ begin return query
        select s.monitor_id, s.workspace_id, s.heavy, s.next_at from monitor_state s
        where s.next_at <= $1 and (s.claim is null or s.claimed_until <= now());
      end $$;

      create table monitor_checkpoints (
        monitor_id uuid primary key references monitors on delete cascade,
        through_at timestamptz not null,
        through_digest text not null,
        runs integer not null,
        statement text not null
      );

      create table instances (
        id uuid primary key,
        secret_check text not null,
        job_pools text[] not null default '{}',
        seen_at timestamptz not null
      );
    `.execute(db);
  },
};
