import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { isProblem, Problem } from "@/lib/errors";

/** What a caller is told of an error. A bug's details go to the log alone, under a reference that the caller gets. */
export function asProblem(error: unknown, log: Logger): Problem {
  if (isProblem(error)) return error;
  const reference = randomUUID().slice(0, 8);
  log.error({ err: error, reference }, "unexpected error");
  return new Problem("unavailable", `Assay met a fault of its own, which is in its log as ${reference}.`);
}
