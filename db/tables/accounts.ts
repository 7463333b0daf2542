import type { Generated } from "kysely";
import type { PlanId } from "@/lib/plans";
import type { Big } from "./ledger";

type Role = "owner" | "member";

/** Each `hash` is the SHA-256 of a random token, which itself is never stored. */
export interface AccountTables {
  users: {
    id: Generated<string>;
    /** In lower case. Until `confirmed_at` is set, anyone may have typed it. */
    email: string;
    confirmed_at: Date | null;
    password_hash: string | null;
    github_id: string | null;
    created_at: Generated<Date>;
  };
  workspaces: {
    id: Generated<string>;
    name: string;
    plan: Generated<PlanId>;
    /** When it last moved to a plan with less history. Null after an upgrade. */
    downgraded_at: Date | null;
    created_at: Generated<Date>;
  };
  members: {
    workspace_id: string;
    user_id: string;
    role: Role;
    created_at: Generated<Date>;
    /** When the person last switched to it. A sign-in starts in the latest. */
    opened_at: Generated<Date>;
  };
  sessions: {
    id: Generated<string>;
    user_id: string;
    /** The workspace that it has open. It grants nothing: the membership is checked on each request. */
    workspace_id: string;
    agent: string;
    address: string;
    created_at: Date;
    seen_at: Date;
    expires_at: Date;
  };
  account_links: {
    hash: Uint8Array;
    user_id: string;
    purpose: "confirm" | "reset";
    created_at: Date;
    expires_at: Date;
  };
  invitations: {
    id: Generated<string>;
    workspace_id: string;
    created_by: string;
    email: string;
    role: Role;
    hash: Uint8Array;
    expires_at: Date;
  };
  api_keys: {
    id: Generated<string>;
    workspace_id: string;
    created_by: string;
    name: string;
    scope: "read" | "full";
    hash: Uint8Array;
    /** Its last characters, by which a person tells it from the others. */
    ending: string;
    created_at: Generated<Date>;
    used_at: Date | null;
    /** The most that it may spend in a period, and what it has spent in the one that began at `spent_since`. */
    ceiling: Big<null>;
    spent: Big;
    spent_since: Date | null;
  };
}
