import { type Migration, sql } from "kysely";

export const alerts: Migration = {
  async up(db) {
    await sql`
      -- An incident outlives its monitor only until its channels have heard that it closed.
      create table incidents (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references workspaces on delete cascade,
        monitor_id uuid references monitors on delete set null,
        monitor_name text not null,
        revision integer not null,
        rule text not null,
        summary text not null,
        opened_at timestamptz not null,
        closed_at timestamptz,
        closed_reason text
      );
      create unique index incidents_open on incidents (monitor_id, rule) where closed_at is null;
      create index incidents_of_monitor on incidents (monitor_id, opened_at);
      create index incidents_of_workspace on incidents (workspace_id, opened_at, id);

      create table incident_events (
        id uuid primary key,
        position bigint generated always as identity,
        incident_id uuid not null references incidents on delete cascade,
        type text not null,
        at timestamptz not null,
        receipt_id text,
        lines text not null
      );
      create index incident_events_of_incident on incident_events (incident_id, position);

      create table channels (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null references workspaces on delete cascade,
        name text not null,
        type text not null,
        destination text,
        sealed bytea,
        confirmed_at timestamptz,
        disabled text,
        deleted_at timestamptz,
        lease uuid,
        leased_until timestamptz,
        created_at timestamptz not null default now()
      );
      create index channels_of_workspace on channels (workspace_id);
      create index channels_asked on channels (created_at) where type = 'email' and destination is not null;
      create unique index channels_name on channels (workspace_id, name) where deleted_at is null;

      create table deliveries (
        id uuid primary key default gen_random_uuid(),
        position bigint generated always as identity,
        channel_id uuid not null references channels on delete cascade,
        incident_id uuid references incidents on delete cascade,
        message text not null,
        status text not null default 'pending',
        attempts integer not null default 0,
        result text,
        created_at timestamptz not null,
        attempted_at timestamptz,
        due_at timestamptz not null
      );
      create index deliveries_of_channel on deliveries (channel_id, position);
      create index deliveries_of_incident on deliveries (incident_id, channel_id, position);
      create index deliveries_pending on deliveries (channel_id, due_at, position) where status = 'pending';
      create index deliveries_sent on deliveries (channel_id, attempted_at) where status = 'sent';

      -- However a workspace comes to be, its owners hear of its incidents with no set-up.
      create function add_owners_channel() returns trigger language plpgsql as $$
      begin
        insert into channels (workspace_id, name, type) values (new.id, 'Owners', 'email');
        return null;
      end $$;
      create trigger add_owners_channel after insert on workspaces for each row execute function add_owners_channel();

      -- Likewise however a monitor is paused, changed or deleted, its open incidents are looked at straight away.
      create function tend_alerts() returns trigger language plpgsql as $$
      begin
        if exists (
          select from incidents
          where closed_at is null and (monitor_id is null or monitor_id in (select id from touched))
        ) then
          perform graphile_worker.add_job('tendAlerts');
        end if;
        return null;
      end $$;
      create trigger tend_changed after update on monitors
        referencing old table as touched for each statement execute function tend_alerts();
      create trigger tend_deleted after delete on monitors
        referencing old table as touched for each statement execute function tend_alerts();

      -- The baseline and the failures of one input say nothing of another.
      create function forget_alert_state() returns trigger language plpgsql as $$
        begin new.alert_state := null; return new; end
      $$;
      create trigger forget_alert_state before update of revision on monitor_state
        for each row when (old.revision <> new.revision) execute function forget_alert_state();

      -- A deleted workspace takes its outbox with it, so what it leaves open in PagerDuty is handed to a job.
      create function resolve_left_open() returns trigger language plpgsql as $$
      begin
        perform graphile_worker.add_job(
          'resolveLeftOpen',
          json_build_object('id', channels.id, 'sealed', encode(sealed, 'hex'), 'keys', array_agg(distinct key)),
          max_attempts => 10
        )
        from channels
        join deliveries on deliveries.channel_id = channels.id
        join incidents on incidents.id = deliveries.incident_id
        cross join lateral (
          select incidents.id as key
          union select id from incident_events where incident_id = incidents.id and type = 'updated'
        ) keys
        where channels.workspace_id = old.id and channels.type = 'pagerduty'
          and (incidents.closed_at is null or deliveries.status = 'pending')
        group by channels.id;
        return old;
      end $$;
      create trigger resolve_left_open before delete on workspaces for each row execute function resolve_left_open();
    `.execute(db);
  },
};
