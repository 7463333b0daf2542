import type { Generated } from "kysely";

export interface OutcomeTables {
  private_providers: {
    id: string;
    workspace_id: string;
    name: string;
    /** The name of the workspace's credential. */
    credential: string;
    /** Sealed, since its query may hold a secret too. */
    url: Buffer;
    /** JSON of its result path, schema and price. */
    settings: string;
    created_at: Generated<Date>;
  };
}
