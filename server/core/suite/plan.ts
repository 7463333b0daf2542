import { Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import type { SuiteInput } from "@/lib/suite/result";
import type { Secret } from "../transport/secrets";
import { secretsIn } from "../transport/secrets";
import type { Suite } from "./format";
import { variablesOf } from "./judge";
import { credentialsOf, MIN_SECRET_LENGTH } from "./mask";
import { parseSuite, pinOf } from "./parse";
import { SECRET_PREFIX, Unfillable, variablesIn } from "./variables";

export interface IterationData {
  digest: string;
  rows: Record<string, unknown>[];
  /** Its cells are bare text, as a CSV's are. */
  untyped?: true;
}

export interface SuiteRequest {
  file: { name: string; bytes: Uint8Array };
  /** The pin, with or without `sha256:`. A wrong or empty one stops the run before any request. */
  expectedDigest?: string;
  /** As typed; the variable `baseUrl` unless given. */
  target?: string;
  /** May be left out when the suite has only one. */
  environment?: string;
  vars?: Record<string, unknown>;
  /** The value of `{{env.NAME}}`. */
  secret?(name: string): string | undefined;
  /** Sent with every request to the target's origin. */
  headers?: Record<string, string>;
  seed: number;
  data?: IterationData;
}

/** A run that has been checked, and has sent nothing yet. */
export interface Plan {
  suite: Suite;
  request: SuiteRequest;
  /** Not masked yet. */
  input: Omit<SuiteInput, "target">;
  /** As typed. */
  target: string;
  /** Known before any reply: the environment's, and those that the file or the caller puts in credential headers. */
  secrets: Secret[];
}

function requirePin(digest: string, expected: string | undefined, name: string): void {
  if (expected === undefined) return;
  const pin = expected
    .trim()
    .toLowerCase()
    .replace(/^sha256:/, "");
  if (!/^[0-9a-f]{64}$/.test(pin))
    throw new Problem("bad-input", "The pin is empty, or is not a SHA-256 digest of 64 hex digits.");
  if (pin !== digest)
    throw new Problem("bad-input", `${name} is not the pinned file: its digest is ${digest}, not ${pin}.`);
}

function environmentOf(suite: Suite, chosen: string | undefined): string | undefined {
  const names = suite.$type === "Suite" ? Object.keys(suite.environments) : [];
  if (chosen === undefined ? names.length <= 1 : names.includes(chosen)) return chosen ?? names[0];
  const have = names.length > 0 ? `it has ${names.join(", ")}` : "it has none";
  throw new Problem(
    "bad-input",
    chosen === undefined
      ? `Choose one of the suite's environments: ${have}.`
      : `The suite has no environment "${chosen}": ${have}.`,
  );
}

const secretNames = new WeakMap<Suite, string[]>();

export function secretsNamedBy(suite: Suite): string[] {
  const names =
    secretNames.get(suite) ??
    [...new Set(variablesIn(suite))]
      .filter((name) => name.startsWith(SECRET_PREFIX))
      .map((name) => name.slice(SECRET_PREFIX.length))
      .sort();
  secretNames.set(suite, names);
  return names;
}

const loosely = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

/** Data that would be ignored would let every row pass on the environment's values. */
function requireHeeded({ rows }: IterationData, suite: Suite, target: string | undefined): void {
  const used = variablesIn(suite.requirements);
  const columns = new Set(rows.flatMap((row) => Object.keys(row)));
  const unfed = new Map(used.filter((name) => !columns.has(name)).map((name) => [loosely(name), name]));
  for (const column of columns) {
    const meant = unfed.get(loosely(column));
    if (meant !== undefined && !used.includes(column))
      throw new Problem("bad-input", `The data has "${column}" where the suite reads {{${meant}}}: spell them alike.`);
  }
  const moved = target === undefined ? -1 : rows.findIndex(({ baseUrl = target }) => baseUrl !== target);
  if (moved >= 0)
    throw new Problem("bad-input", `Row ${moved + 1} sets another baseUrl, but a run stays on one target's origin.`);
}

/** Throws a `Problem` for anything that should stop a run before its first request. */
export function planSuite(request: SuiteRequest): Plan {
  const { file, expectedDigest, vars, headers, seed, data, secret = () => undefined } = request;
  const digest = pinOf(file.bytes);
  requirePin(digest, expectedDigest, file.name);
  const suite = parseSuite(file.bytes, file.name, `sha256:${digest}`);
  if (data?.rows.length === 0) throw new Problem("bad-input", "The iteration data has no rows.");

  // An empty secret is an unset one: that is what a CI system passes for a secret it does not have.
  const set = secretsNamedBy(suite).filter((name) => secret(name));
  const short = set.find((name) => (secret(name) ?? "").length < MIN_SECRET_LENGTH);
  if (short)
    throw new Problem("bad-input", `The secret ${short} is too short to be masked; pass it as a plain variable.`);
  const input = {
    digest,
    environment: environmentOf(suite, request.environment),
    vars: vars && Object.keys(vars).length > 0 ? vars : undefined,
    secrets: set.length > 0 ? set : undefined,
    headers:
      headers &&
      Object.keys(headers)
        .map((name) => name.toLowerCase())
        .sort(),
    seed,
    data: data && { digest: data.digest, rows: data.rows.length, untyped: data.untyped },
  };
  const variables = variablesOf(suite, input, (name) => secret(name) ?? "");
  const target = request.target ?? variables.get("baseUrl");
  if (target instanceof Unfillable) throw new Problem("bad-input", `There is no target. ${target.message}`);
  if (typeof target !== "string")
    throw new Problem("bad-input", "There is no target: give one, or set the variable baseUrl.");
  if (parseTarget(target).path.includes("?"))
    throw new Problem("bad-input", "A suite's target may have a path, but not a query.");

  if (data) requireHeeded(data, suite, request.target === undefined ? target : undefined);

  // The file goes into the receipt whole, with the credentials of its other environments and those that were overridden.
  const written = Object.keys(suite.$type === "Suite" ? suite.environments : {}).map((environment) =>
    variablesOf(suite, { ...input, environment, vars: undefined }, (name) => secret(name) ?? ""),
  );
  const secrets = [
    ...secretsIn(headers ?? {}),
    ...[variables, ...written].flatMap((each) => credentialsOf(suite, each)),
  ];
  return {
    suite,
    request,
    input,
    target,
    secrets: [...secrets, ...set.map((name) => ({ header: name, text: secret(name) ?? "" }))],
  };
}
