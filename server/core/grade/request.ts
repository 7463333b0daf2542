import type { GradeInput, GradeResult, Progress } from "@/lib/grade/result";
import type { Run } from "../kind";
import type { DocumentSource } from "../openapi/fetch";

export interface LiveRequest {
  mode: "live";
  /** As typed: the scheme may be left out. */
  target: string;
  seed: number;
  spec?: DocumentSource;
  /** `spec` is the choice of the host's proved owner. */
  namedByOwner?: true;
  baseUrl?: string;
  headers?: Record<string, string>;
  /** Labels of the operations that failed last time, which are probed before any other. */
  retry?: string[];
}

export interface DocumentRequest {
  mode: "document";
  document: DocumentSource;
  query?: string;
  tag?: string;
  /** Follows no reference to a URL. */
  offline?: boolean;
}

export type GradeRequest = LiveRequest | DocumentRequest;

export interface RunSettings {
  /** Hosts, `host:port`s and CIDRs that may be reached though private. */
  allow?: string[];
  signal?: AbortSignal;
  onProgress?: (step: Progress) => void;
}

export type GradeRun = Run<GradeInput, GradeResult>;
