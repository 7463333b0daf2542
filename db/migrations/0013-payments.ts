import { type Migration, sql } from "kysely";

export const payments: Migration = {
  async up(db) {
    await sql`
      -- The record outlives the receipt that it names, so there is no foreign key.
      create table payments (
        id text primary key,
        request text not null,
        state text not null,
        attempt uuid not null,
        busy_until timestamptz,
        payer text not null,
        network text not null,
        asset text not null,
        amount text not null,
        kind text not null,
        micros integer not null,
        valid_before timestamptz not null,
        payload bytea,
        from_block bigint,
        unused_at timestamptz,
        receipt_id text unique,
        answer bytea,
        transaction text,
        reason text,
        created_at timestamptz not null default now()
      );
      create index payments_open on payments (valid_before) where payload is not null;
      create index payments_kept on payments (created_at) where answer is not null;

      alter table receipts add withheld boolean not null default false;
    `.execute(db);
  },
};
