import type { ZodError } from "zod";
import { Problem } from "@/lib/errors";

const FAULTS_SHOWN = 5;

/** Names the first faults of a file, each with its place and line. */
export function invalidFile(heading: string, error: ZodError, lineOf: (keys: PropertyKey[]) => number): Problem {
  // A misspelt key also leaves the right one missing, and explains that.
  const issues = error.issues.toSorted(
    (a, b) => Number(b.code === "unrecognized_keys") - Number(a.code === "unrecognized_keys"),
  );
  const faults = issues.slice(0, FAULTS_SHOWN).map((issue) => {
    const keys = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
    return `${issue.path.join(".") || "the file"} (line ${lineOf(keys)}): ${issue.message}`;
  });
  return new Problem("bad-input", `${heading}. At ${faults.join(". At ")}.`);
}
