import { type Migration, sql } from "kysely";

export const idempotency: Migration = {
  async up(db) {
    await sql`
      create table idempotency_keys (
        id text primary key,
        request text not null,
        answer bytea,
        created_at timestamptz not null default now()
      );
      create index idempotency_keys_created_at on idempotency_keys (created_at);
    `.execute(db);
  },
};
