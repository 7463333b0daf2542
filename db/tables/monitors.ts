import type { Generated } from "kysely";

export interface MonitorTables {
  monitors: {
    id: Generated<string>;
    workspace_id: string;
    name: string;
    kind: string;
    /** JSON: the fields of its kind. */
    input: string;
    every_seconds: number;
    seed: Generated<number>;
    tags: Generated<string[]>;
    paused: "owner" | "plan" | null;
    /** JSON: its maintenance windows. */
    maintenance: Generated<string>;
    /** JSON: its alert rules, as they were given. */
    alerts: Generated<string>;
    /** The name of one of the workspace's credentials. */
    credential: string | null;
    /** Its target's host name: lower case, with no port and no closing dot. */
    host: string;
    /** The limit per host under which it was last saved, and under which a change of plan resumes it. */
    host_limit: Generated<number>;
    /** Raised when `input` or `credential` changes, after which runs are not compared with earlier ones. */
    revision: Generated<number>;
    created_at: Generated<Date>;
  };
  /** The requests a minute that each running monitor may send to each host. A paused one has no rows. */
  monitor_loads: { monitor_id: string; host: string; per_minute: number };
  /** `secret` and `token` are sealed. `settings` is JSON: what is no secret, such as a header's name. */
  credentials: {
    id: string;
    workspace_id: string;
    name: string;
    type: "header" | "bearer" | "oauth" | "secret";
    origin: string;
    settings: string;
    secret: Uint8Array;
    token: Uint8Array | null;
    token_fetched_at: Date | null;
    token_stale_at: Date | null;
    /** Until when one process has the sole right to fetch the next token. */
    token_claimed_until: Date | null;
    created_at: Generated<Date>;
    updated_at: Generated<Date>;
  };
  /** A workspace's claim to a host, which counts only while `proved_at` is set. */
  hosts: {
    id: Generated<string>;
    workspace_id: string;
    host: string;
    token: string;
    proved_by: "dns" | "file" | null;
    proved_at: Date | null;
    /** Since when a proof that still counts has not been found. */
    missing_since: Date | null;
    checked_at: Date | null;
    /** Why the last look found none. */
    failure: string | null;
    contract_url: string | null;
    unlisted: Generated<boolean>;
    page_changed_at: Date | null;
    created_at: Generated<Date>;
  };
}
