export interface SuiteTables {
  /** A row never changes: `digest` is the SHA-256 of `content`, in hex. */
  suites: {
    workspace_id: string;
    digest: string;
    name: string;
    content: Uint8Array;
    /** JSON of a `SuiteOutline`, so that showing a suite never parses it. */
    outline: string;
    created_at: Date;
  };
}
