import { type Migration, sql } from "kysely";

export const accounts: Migration = {
  async up(db) {
    await sql`
      create table users (
        id uuid primary key default gen_random_uuid(),
        email text not null unique,
        confirmed_at timestamptz,
        password_hash text,
        github_id text unique,
        created_at timestamptz not null default now()
      );

      create table workspaces (
        id uuid primary key default gen_random_uuid(),
        name text not null,
        plan text not null default 'free',
        downgraded_at timestamptz,
        created_at timestamptz not null default now()
      );

      create table members (
        workspace_id uuid not null references workspaces on delete cascade,
        user_id uuid not null references users on delete cascade,
        role text not null check (role in ('owner', 'member')),
        created_at timestamptz not null default now(),
        opened_at timestamptz not null default now(),
        primary key (workspace_id, user_id)
      );
      create index members_user on members (user_id);

      create table sessions (
        id uuid primary key default gen_random_uuid(),
        user_id uuid not null references users on delete cascade,
        workspace_id uuid not null,
        agent text not null,
        address text not null,
        created_at timestamptz not null,
        seen_at timestamptz not null,
        expires_at timestamptz not null
      );
      create index sessions_user on sessions (user_id);

      create table account_links (
        hash bytea primary key,
        user_id uuid not null references users on delete cascade,
        purpose text not null,
        created_at timestamptz not null,
        expires_at timestamptz not null
      );
      create index account_links_user on account_links (user_id);

      -- Invitations and keys hang on the membership of whoever made them, so that no way back in outlives it.
      create table invitations (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null,
        created_by uuid not null,
        email text not null,
        role text not null check (role in ('owner', 'member')),
        hash bytea not null unique,
        expires_at timestamptz not null,
        unique (workspace_id, email),
        foreign key (workspace_id, created_by) references members on delete cascade
      );

      create table api_keys (
        id uuid primary key default gen_random_uuid(),
        workspace_id uuid not null,
        created_by uuid not null,
        name text not null,
        scope text not null check (scope in ('read', 'full')),
        hash bytea not null unique,
        ending text not null,
        created_at timestamptz not null default now(),
        used_at timestamptz,
        foreign key (workspace_id, created_by) references members on delete cascade
      );
      create index api_keys_member on api_keys (workspace_id, created_by);
    `.execute(db);
  },
};
