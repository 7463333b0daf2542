import { Problem } from "@/lib/errors";
import { type JsonObject, objectOf } from "@/lib/json";
import { documentedValue } from "../../grade/site/calls/arguments";
import { isSafeToCall, type Parent, pathParameters, Sampler } from "../../grade/site/calls/sample";
import type { Contract, Operation } from "../../openapi/model";
import { shapeOf } from "../../openapi/shape";
import { type Draft, secretsNote, uniqueNames } from "../draft";
import { validatorFor } from "../json-schema";
import { SECRET_PREFIX, variablesIn } from "../variables";
import { roundTrips } from "./round-trips";
import { exportSchema } from "./schema";
import { fieldOf, replyOf, requestOf, statusOf } from "./steps";

const MAX_OPERATIONS = 1000;
const MAX_SUGGESTIONS = 100;
/** These keep the file readable, and within the size that a suite may have even as JSON. */
const BYTES_FOR_SCHEMAS = 1_500_000;
const MAX_SCHEMA_BYTES = 100_000;

/** Where the first item of a list has the value of a child's parameter. */
function capturePath({ operation, parameter, collection }: Parent): string | undefined {
  const itemsPath = operation.list?.itemsPath;
  const list = itemsPath?.reduce(
    (schema, key) => schema && shapeOf(schema).properties.get(key),
    replyOf(operation)?.schema,
  );
  const item = list && shapeOf(list).subschema("items");
  const field = item && shapeOf(item).isScalar ? [] : fieldOf(item, parameter, collection);
  const keys = itemsPath && field !== undefined ? [itemsPath, "0", field].flat() : undefined;
  return keys?.some((key) => key.includes(".")) ? undefined : keys?.join(".");
}

function serverOf(server: string, publishedAt: string | undefined) {
  const placeholder = "https://unknown.invalid";
  const base = publishedAt ?? placeholder;
  const { origin, pathname } = new URL(URL.canParse(server, base) && !server.includes("{") ? server : "/", base);
  return {
    baseUrl: origin === placeholder || origin === "null" ? undefined : origin,
    basePath: pathname.replace(/\/+$/, ""),
  };
}

/** A contract's safe operations as requirements, each list before the operations that take an id from it. */
export function suiteFromContract(contract: Contract, publishedAt?: string): Draft {
  const sampler = new Sampler(contract.operations, { seed: 0, retry: [], credentialed: true });
  const taken = new Set(sampler.take(MAX_OPERATIONS));
  const chosen = contract.operations.filter((operation) => taken.has(operation));
  const home = serverOf((chosen[0] ?? contract.operations[0])?.servers[0] ?? "/", publishedAt);
  const [idOf, variableName] = [uniqueNames(" "), uniqueNames("_")];
  for (const name of ["baseUrl", "basePath"]) variableName(name);
  const steps = new Map<Operation, JsonObject>();
  const bindings = new Map<Operation, string[] | undefined>();
  const loosened: string[] = [];
  const written = new Set<Operation>();

  const write = (operation: Operation, bound: Map<string, string>, id = operation.operationId ?? operation.label) => {
    written.add(operation);
    const { basePath } = serverOf(operation.servers[0] ?? "/", publishedAt);
    const prefix = basePath !== "" && basePath === home.basePath ? "{{basePath}}" : basePath;
    return { id: idOf(id), ...requestOf(operation, contract, prefix, bound) };
  };

  function schemaOf(operation: Operation): JsonObject | undefined {
    const node = replyOf(operation)?.schema;
    if (!node || shapeOf(node).keyword("format") === "binary" || shapeOf(node).types.includes("file")) return undefined;
    const exported = exportSchema(
      node,
      contract.dialect,
      Math.min(MAX_SCHEMA_BYTES, BYTES_FOR_SCHEMAS / chosen.length),
    );
    const usable = exported && typeof validatorFor(exported.schema) !== "string" ? exported : undefined;
    if (!usable?.isExact) loosened.push(operation.label);
    return usable?.schema;
  }

  /** The variable of each path parameter, empty where it has its example. Undefined when one cannot be filled. */
  function variablesFor(operation: Operation): string[] | undefined {
    const parent = sampler.parentOf(operation);
    const path = parent && capturePath(parent);
    const inherited = parent && path !== undefined ? add(parent.operation) : undefined;
    const list = parent && steps.get(parent.operation);
    if (!inherited || !list || !parent)
      return pathParameters(operation).every((it) => it && documentedValue(it) !== undefined)
        ? pathParameters(operation).map(() => "")
        : undefined;
    const capture = objectOf(list.capture);
    const name =
      Object.keys(capture).find((key) => capture[key] === path) ??
      variableName(parent.parameter.name.replace(/\W+/g, "_"));
    list.capture = { ...capture, [name]: path };
    return [...inherited, name];
  }

  const boundBy = (operation: Operation, variables: string[]) =>
    new Map(
      pathParameters(operation).flatMap((it, index) =>
        it && variables[index] ? [[it.name, variables[index]] as const] : [],
      ),
    );

  function add(operation: Operation): string[] | undefined {
    if (bindings.has(operation)) return bindings.get(operation);
    const variables = variablesFor(operation);
    const step = variables && write(operation, boundBy(operation, variables));
    const isSendable = step !== undefined && !objectOf(step).blocked;
    if (isSendable)
      steps.set(operation, { ...step, expect: { status: statusOf(operation), schema: schemaOf(operation) } });
    bindings.set(operation, isSendable ? variables : undefined);
    return bindings.get(operation);
  }

  for (const operation of chosen) add(operation);
  const requirements = [...steps.values()];
  const trips = roundTrips(contract.operations, write, variableName).slice(0, MAX_SUGGESTIONS);
  const unfilled = contract.operations.filter((operation) => isSafeToCall(operation) && !written.has(operation));
  const reads = unfilled
    .slice(0, MAX_SUGGESTIONS)
    .map((operation) => ({ ...write(operation, new Map()), expect: { status: statusOf(operation) } }));
  const suggestions = [
    ...(reads.length > 0
      ? [{ title: "Reads whose variables need values in the environment.", requirements: reads }]
      : []),
    ...trips,
  ];
  if (requirements.length === 0 && suggestions.length === 0)
    throw new Problem("bad-input", "The document has no safe read, and nothing to create.");
  const blocked = "The contract has no read that can be called as it stands: uncomment a step below, and remove this.";
  if (requirements.length === 0)
    requirements.push({ id: "start", kind: "endpoint", method: "GET", path: "/", expect: {}, blocked });

  const secrets = variablesIn(requirements).filter((name) => name.startsWith(SECRET_PREFIX));
  return {
    name: contract.title ?? "API",
    environments: { default: { vars: { baseUrl: home.baseUrl, basePath: home.basePath || undefined } } },
    requirements,
    suggestions,
    notes: [
      `The suite calls ${steps.size} of ${contract.operations.length} operations; the others write, or need a value that the contract does not give.`,
      ...(home.baseUrl ? [] : ["The contract names no host: run the suite with --target."]),
      ...(loosened.length > 0
        ? [
            `The schemas of ${loosened.length} allow more than the contract, being too large or not translatable whole; the first is ${loosened[0]}.`,
          ]
        : []),
      ...secretsNote(secrets.map((name) => name.slice(SECRET_PREFIX.length))),
    ],
  };
}
