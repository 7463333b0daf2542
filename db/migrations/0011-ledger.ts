import { type Migration, sql } from "kysely";

export const ledger: Migration = {
  async up(db) {
    await sql`
      -- Neither of these goes with its workspace: what was used before a deletion is still owed. They hold only ids
      -- and amounts.
      create table billing_accounts (
        workspace_id uuid primary key,
        plan text not null,
        subscribed boolean not null default false,
        period_start timestamptz not null,
        period_end timestamptz not null,
        ceiling bigint check (ceiling >= 0),
        credits bigint not null default 0 check (credits >= 0),
        allowance_used bigint not null default 0,
        credits_used bigint not null default 0,
        meter_used bigint not null default 0,
        room bigint,
        level smallint not null default 0,
        told smallint not null default 0
      ) with (fillfactor = 50);

      -- The columns are in the order that wastes no padding.
      create table ledger (
        id bigint generated always as identity,
        at timestamptz not null,
        credits bigint not null,
        allowance integer not null check (allowance >= 0),
        meter integer not null check (meter >= 0),
        runs integer not null,
        workspace_id uuid not null,
        key_id uuid,
        monitor_id uuid,
        owed boolean not null,
        kind text not null,
        monitor_ids uuid[],
        reference text,
        primary key (workspace_id, id)
      );
      create index ledger_at on ledger using brin (at);
      create unique index ledger_grants on ledger (reference) where kind = 'credit';

      create function refuse_ledger_change() returns trigger language plpgsql as $$
        begin raise exception 'The ledger is append-only.'; end
      $$;
      create trigger append_only before update or truncate on ledger
        for each statement execute function refuse_ledger_change();
      -- An entry may be erased only once its workspace has been deleted, and never if it was for Stripe.
      create function guard_ledger_entry() returns trigger language plpgsql as $$ begin
        if exists (select from erased where owed and meter > 0 or workspace_id in (select id from workspaces)) then
          raise exception 'The ledger is append-only.';
        end if;
        return null;
      end $$;
      create trigger kept after delete on ledger referencing old table as erased
        for each statement execute function guard_ledger_entry();

      create table reservations (
        id uuid primary key,
        workspace_id uuid not null,
        key_id uuid,
        micros bigint not null,
        expires_at timestamptz not null
      );
      create index reservations_workspace on reservations (workspace_id);

      create table usage_days (
        workspace_id uuid not null references workspaces on delete cascade,
        period_start timestamptz not null,
        day date not null,
        kind text not null,
        monitor_id uuid,
        runs integer not null,
        micros bigint not null,
        through_id bigint not null
      );
      create unique index usage_days_key on usage_days (workspace_id, day, kind, coalesce(monitor_id, workspace_id));

      create table free_runs (
        payer text not null,
        hour timestamptz not null,
        runs integer not null,
        primary key (payer, hour)
      );

      alter table api_keys
        add ceiling bigint check (ceiling >= 0),
        add spent bigint not null default 0,
        add spent_since timestamptz;
    `.execute(db);
  },
};
