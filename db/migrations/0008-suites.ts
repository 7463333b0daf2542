import { type Migration, sql } from "kysely";

export const suites: Migration = {
  async up(db) {
    await sql`
      alter table receipts
        add workspace_id uuid references workspaces on delete cascade,
        add label text,
        add verdict text,
        add subject text;
      create index receipts_workspace_id on receipts (workspace_id, issued_at, id) where workspace_id is not null;

      create table suites (
        workspace_id uuid not null references workspaces on delete cascade,
        digest text not null,
        name text not null,
        content bytea not null,
        outline text not null,
        created_at timestamptz not null,
        primary key (workspace_id, digest)
      );
    `.execute(db);
  },
};
