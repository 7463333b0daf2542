import { type Migration, sql } from "kysely";

export const outcomes: Migration = {
  async up(db) {
    await sql`
      create table private_providers (
        id uuid primary key,
        workspace_id uuid not null references workspaces on delete cascade,
        name text not null,
        credential text not null,
        url bytea not null,
        settings text not null,
        created_at timestamptz not null default now(),
        unique (workspace_id, name)
      );
    `.execute(db);
  },
};
