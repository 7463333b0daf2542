import type { ProblemCode } from "@/lib/errors";
import type { JOBS } from "./jobs";

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobStep<Name extends JobName> = Parameters<Parameters<(typeof JOBS)[Name]>[1]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Order {
  name: JobName;
  input: unknown;
}

export type Ending = { output: unknown } | { problem: { code: ProblemCode; message: string } } | { bug: string };

/** `rss` is the memory that the process holds once the job has ended. */
export type Reply = { step: unknown } | { ending: Ending; rss: number };
