import { type Migration, sql } from "kysely";

export const receiptsAndGrades: Migration = {
  async up(db) {
    await sql`
      create table signing_keys (
        kid text primary key,
        x text not null,
        created_at timestamptz not null default now()
      );

      create table receipts (
        id text primary key,
        kind text not null,
        digest text not null,
        issued_at timestamptz not null,
        body bytea not null,
        evidence bytea not null,
        kid text not null references signing_keys,
        signature text not null,
        expires_at timestamptz
      );
      create index receipts_expires_at on receipts (expires_at) where expires_at is not null;

      create table bodies (
        digest text primary key,
        size integer not null,
        content bytea not null
      );

      create table receipt_bodies (
        receipt_id text not null references receipts on delete cascade,
        digest text not null references bodies,
        primary key (receipt_id, digest)
      );
      create index receipt_bodies_digest on receipt_bodies (digest);

      create table receipt_parts (
        receipt_id text not null references receipts on delete cascade,
        name text not null,
        content bytea not null,
        primary key (receipt_id, name)
      );

      -- These are gzip already. Left as they are, the start of one can be read without the rest.
      alter table bodies alter content set storage external;
      alter table receipt_parts alter content set storage external;
      alter table receipts alter body set storage external, alter evidence set storage external;

      create table delete_tokens (
        token_hash text primary key,
        receipt_id text not null references receipts on delete cascade
      );
      create index delete_tokens_receipt_id on delete_tokens (receipt_id);

      create table host_grades (
        position bigint generated always as identity,
        host text not null,
        receipt_id text primary key references receipts on delete cascade,
        rubric text not null,
        grade text,
        score double precision,
        retry text not null,
        created_at timestamptz not null default now()
      );
      create index host_grades_latest on host_grades (host, (grade is not null), position);

      create table runs (
        id_hash text primary key,
        attempt uuid not null default gen_random_uuid(),
        steps text not null default '[]',
        outcome text,
        started_at timestamptz not null default now(),
        heartbeat_at timestamptz not null default now()
      );

      create table rate_limits (
        key text primary key,
        used integer not null,
        resets_at timestamptz not null
      );
    `.execute(db);
  },
};
