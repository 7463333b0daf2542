import { Problem } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject, objectOf, parseJson, textOf } from "@/lib/json";
import { type Draft, secretsNote, uniqueNames } from "../draft";
import { textIn } from "../strict-file";
import { variablesIn } from "../variables";
import { joined } from "./chai";
import { convertRequest, entriesOf } from "./request";
import { readScript } from "./script";
import { isSecretField, Secrets } from "./secrets";

interface File {
  name: string;
  bytes: Uint8Array;
}

const MAX_FOLDER_DEPTH = 50;
const MAX_QUOTED = 100;

/** Postman's API wraps what its app exports bare. */
function read({ name, bytes }: File, what: "collection" | "environment", list: string): JsonObject {
  const file = objectOf(parseJson(textIn(bytes, name)));
  const content = objectOf(file[what] ?? file);
  if (Array.isArray(content[list])) return content;
  throw new Problem("bad-input", `${name} is not a Postman ${what}: export it as JSON, in format 2.1.`);
}

/** Each request in order, after the collection and the folders that hold it. */
function* lineages(lineage: JsonObject[]): Generator<JsonObject[]> {
  if (lineage.length > MAX_FOLDER_DEPTH)
    throw new Problem("too-large", `Folders may be nested ${MAX_FOLDER_DEPTH} deep at most.`);
  for (const item of arrayOf(lineage.at(-1)?.item).filter(isObject)) {
    if (item.request) yield [...lineage, item];
    else yield* lineages([...lineage, item]);
  }
}

const scriptsOf = (lineage: JsonObject[], wanted: string) =>
  lineage
    .flatMap(({ event }) => arrayOf(event).filter(isObject))
    .filter(({ listen, disabled }) => listen === wanted && disabled !== true)
    .map(({ script }) => [objectOf(script).exec ?? []].flat().join("\n"));

/** Without its strings, any of which may be a secret. */
function quoted([first = "", ...others]: string[]): string {
  const outline = first
    .replace(/(["'`])(?:\\.|(?!\1).)*(?:\1|$)|\/\/.*/gm, (_text, quote) => (quote ? '"…"' : ""))
    .replace(/\s+/g, " ");
  return `${outline.slice(0, MAX_QUOTED).replaceAll("{{", "{ {")}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}

function stepOf(lineage: JsonObject[], secrets: Secrets) {
  const item = lineage.at(-1) ?? {};
  const request = isObject(item.request) ? item.request : { url: item.request };
  const auth = [...lineage, request]
    .map((each) => objectOf(each.auth))
    .findLast(({ type }) => type && type !== "inherit");
  const behaviour: JsonObject = Object.assign({}, ...lineage.map((each) => objectOf(each.protocolProfileBehavior)));
  const { base, fields, obstacles } = convertRequest(
    request,
    auth ?? {},
    behaviour.disableBodyPruning === true,
    secrets,
  );
  const before = scriptsOf(lineage, "prerequest").flatMap((source) => {
    const { left, assertions, captures } = readScript(source);
    return assertions.length + Object.keys(captures).length > 0 ? [source] : left;
  });
  if (before.length > 0) obstacles.push(`its pre-request script was not converted (${quoted(before)})`);

  const tests = scriptsOf(lineage, "test").map(readScript);
  const { expect, clashes } = joined(tests.flatMap(({ assertions }) => assertions));
  const left = tests.flatMap((test) => test.left);
  const captures: Record<string, string> = Object.assign({}, ...tests.map((test) => test.captures));
  const dynamic = new Set(variablesIn([fields, expect]).filter((name) => name.startsWith("$")));
  if (dynamic.size > 0) obstacles.push(`it uses Postman's ${[...dynamic].join(", ")}, which must become a variable`);
  return {
    name: lineage
      .slice(1)
      .map(({ name }) => textOf(name) ?? "unnamed")
      .join(" / "),
    base,
    fields: {
      ...fields,
      expect,
      capture: Object.keys(captures).length > 0 ? captures : undefined,
    },
    obstacles,
    unfinished: [...(left.length > 0 ? [`its test script was not converted whole (${quoted(left)})`] : []), ...clashes],
  };
}

/** Postman fills variables in variables; a suite does so only for secrets. */
function expanded(value: unknown, variables: Map<string, unknown>): unknown {
  let text = value;
  for (let round = 0; round < 10 && typeof text === "string" && text.length < 100_000; round++)
    text = text.replace(/\{\{([^{}]+)\}\}/g, (written, name) => String(variables.get(name) ?? written));
  return text;
}

const sentence = (reasons: string[]) => (reasons.length > 0 ? `${reasons.join("; ")}.` : undefined);

export function suiteFromPostman(file: File, environmentFiles: File[]): Draft {
  const collection = read(file, "collection", "item");
  const secrets = new Secrets();
  const all = [...lineages([collection])];
  const steps = all.map((lineage) => stepOf(lineage, secrets));
  if (steps.length === 0) throw new Problem("bad-input", `${file.name} has no requests.`);
  const captured = new Set(steps.flatMap(({ fields }) => Object.keys(fields.capture ?? {})));
  const uses = new Map<string, number>();
  for (const { base } of steps) uses.set(base, (uses.get(base) ?? 0) + 1);
  const [home = ""] = [...uses].sort(([, a], [, b]) => b - a)[0] ?? [];
  const needed = new Set(variablesIn([home, steps.map(({ fields }) => fields)]));

  function variablesOf(environment: JsonObject): JsonObject {
    const entries = [...entriesOf(collection.variable), ...entriesOf(environment.values)];
    const marked = new Set(entries.filter(({ type }) => type === "secret").map(({ key }) => key));
    const written = new Map(entries.map(({ key, value }) => [key, value ?? ""]));
    // What no request reads is left behind, so that an unused credential is not copied.
    for (const key of needed) for (const inner of variablesIn(written.get(key))) needed.add(inner);
    const variables = new Map<string, unknown>();
    for (const [key, value] of written) {
      const isSecret = marked.has(key) || secrets.variables.has(key) || isSecretField(key);
      if (!needed.has(key) || (captured.has(key) && (isSecret || value === ""))) continue;
      variables.set(key, isSecret ? secrets.ofVariable(key, String(value)) : value);
    }
    const baseUrl = String(expanded(home, variables)).replace(/\/+$/, "");
    const isKnown = variablesIn(baseUrl).every((name) => name.startsWith("env."));
    return {
      ...Object.fromEntries([...variables].map(([key, value]) => [key, expanded(value, variables)])),
      baseUrl: isKnown ? baseUrl : undefined,
    };
  }

  const environmentName = uniqueNames(" ");
  const given = environmentFiles.map((each) => read(each, "environment", "values"));
  const environments = Object.fromEntries(
    (given.length > 0 ? given : [{}]).map((each: JsonObject) => [
      environmentName(textOf(each.name) ?? "default"),
      { vars: variablesOf(each) },
    ]),
  );
  const idOf = uniqueNames(" ");
  const requirements = steps.map(
    ({ name, base, fields, obstacles, unfinished }): JsonObject => ({
      id: idOf(name),
      kind: "endpoint",
      ...fields,
      // Sent if it turns out to be on the target's origin, and failed unsent if not.
      ...(base !== home && { path: (/^\{\{|:\/\//.test(base) ? base : `https://${base}`) + objectOf(fields).path }),
      blocked: sentence(obstacles),
      todo: sentence(unfinished),
    }),
  );
  const elsewhere = [...uses.keys()].filter((base) => base !== home);
  return {
    name: textOf(objectOf(collection.info).name) ?? "Collection",
    environments: secrets.scrub(environments),
    requirements: requirements.map(({ id, kind, method, ...values }) => ({
      id,
      kind,
      method,
      ...secrets.scrub(values),
    })),
    suggestions: [],
    notes: [
      ...requirements.flatMap(({ id, blocked, todo }) =>
        [blocked, todo].flatMap((why) => (why ? `"${id}" fails until it is settled: ${why}` : [])),
      ),
      ...(elsewhere.length > 0
        ? [`A suite stays on the origin of ${home}, so requests to ${elsewhere.join(", ")} fail unless they are on it.`]
        : []),
      ...(Object.values(environments).some(({ vars }) => !vars.baseUrl)
        ? [`${home} has no value: run the suite with --target.`]
        : []),
      ...secretsNote(secrets.names),
    ],
  };
}
