import type { CategoryId, Letter } from "./rubric";

/** What was asked. It is part of the receipt, so it holds no secret. */
export interface GradeInput {
  /** `live` probes an API; `document` scores its contract alone. */
  mode: "live" | "document";
  /** The API's address, or the document's address or name. */
  target: string;
  /** The address or name of a document that the caller supplied, in place of one that the host publishes. */
  spec?: string;
  /** `spec` was named for the host's public page by someone who proved that they control the host. */
  namedByOwner?: true;
  baseUrl?: string;
  seed?: number;
  /** The names of the headers that the caller supplied. */
  headers?: string[];
  /** Operations that failed last time, and so were probed again. */
  retry?: string[];
  /** Only operations that match these were scored. */
  query?: string;
  tag?: string;
  /** One of the bundled sample APIs. */
  sample?: true;
}

export type Verdict = "pass" | "fail" | "not-applicable" | "inconclusive";

export interface Finding {
  /** What was seen, as a sentence. */
  message: string;
  /** "GET /pets" */
  operation?: string;
  /** The place in the contract, or in `file` when that is another of its files. */
  pointer?: string;
  line?: number;
  file?: string;
  /** The id of the exchange in the receipt that shows it, and a command that repeats it. */
  exchange?: string;
  curl?: string;
  /** The place in the reply's body. */
  at?: string;
  /** Given where they say more than the check's `expected` and the message. */
  expected?: string;
  seen?: string;
}

/** What a check says of itself, whatever it is run on. */
export interface CheckInfo {
  id: string;
  category: CategoryId;
  /** Within its category. A check of weight 0 is reported and never scored. */
  weight: number;
  title: string;
  /** What passes. */
  expected: string;
  why: string;
  fix: string;
  /** It needs a live API, and is inapplicable to a document alone. */
  live: boolean;
  /** Its number in the ten-point agent-experience checklist. */
  ax?: number;
  /** It counts toward AI readiness. */
  readiness?: true;
  /** A contradiction that it sees twice caps the grade. */
  caps?: true;
}

export interface CheckResult extends Pick<CheckInfo, "id" | "category" | "weight" | "title" | "expected" | "fix"> {
  verdict: Verdict;
  /** One sentence that groups the findings ("158 operations document no error."), or says why there is no verdict. */
  summary: string;
  /** How many operations, or other things, passed and failed. */
  passed: number;
  failed: number;
  /** The points of the score that mending every finding would win, to one decimal. */
  points: number;
  findings: Finding[];
  /** The ids of exchanges that show a pass, or why there is no verdict. */
  evidence?: string[];
}

export interface OperationResult {
  method: string;
  path: string;
  summary?: string;
  tags: string[];
  list: boolean;
  /** The share of the readiness checks that it passes; null when none could be judged. */
  readiness: number | null;
  /** Present when it was probed. */
  live?: "verified" | "contradicted" | "unconfirmed";
}

export interface GradeResult {
  target: string;
  mode: GradeInput["mode"];
  rubric: string;
  /** Both null when not graded. */
  grade: Letter | null;
  score: number | null;
  /** Why there is no grade, as one sentence. */
  notGraded?: string;
  /** The checks that capped the letter. */
  caps: string[];
  /** What a reader must know before the rest, such as that the contract was supplied by the caller. */
  notices: string[];
  /** Null when none was found. */
  contract: { source: string; kind: "openapi" | "mcp"; dialect?: string; title?: string; version?: string } | null;
  /** Where a contract was looked for, when none was found. */
  lookedAt?: { url: string; outcome: string }[];
  /** All of them, in the rubric's order; `score` is null when nothing in one could be judged. */
  categories: { id: CategoryId; score: number | null }[];
  /** Live grades only. */
  ax?: { points: number; items: { number: number; check: string; earned: boolean }[] };
  readiness: { score: number | null; listScore: number | null };
  /** A document's score is higher than `percentile` percent of the `among` public APIs used for calibration. */
  standing?: { percentile: number; among: number };
  /** The ids of the three checks worth most, best first. */
  fixes: string[];
  operations: OperationResult[];
  checks: CheckResult[];
}

/** One step of a run, as it is shown while the run goes on. */
export interface Progress {
  stage: "discovery" | "contract" | "probes" | "judging";
  /** Present when the step is an exchange that has just ended. */
  request?: { method: string; url: string; outcome: string; ms: number };
}
