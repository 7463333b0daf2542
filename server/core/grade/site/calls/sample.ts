import type { Operation, Parameter } from "../../../openapi/model";
import { isTemplated, keyOf, segmentsOf, vocabulary, wordsOf } from "../../../openapi/words";
import { documentedValue, requiredOf } from "./arguments";

/** A GET that is named for one of these may change something, whatever its method promises. */
const ACTIONS = vocabulary(`logout signout logoff delete remove destroy purge clear flush reset revoke rotate regenerate
  cancel unsubscribe subscribe send resend trigger execute restart reboot shutdown stop kill enable disable activate
  deactivate approve reject accept decline confirm create add update set toggle invalidate start run sync deploy publish
  unpublish refresh renew pause resume retry lock unlock wipe erase`);
/** These name an action at the end of a name too, as in `cache-clear`, where the others are nouns: `last-update`. */
const CLOSING_ACTIONS = vocabulary(`delete remove destroy purge clear flush reset revoke rotate regenerate cancel
  unsubscribe send resend execute restart reboot shutdown kill enable disable activate deactivate approve reject create
  toggle invalidate wipe erase`);
/** Parameters whose value chooses what a request does. */
const CHOOSES_ACTION = vocabulary("action act command cmd operation op method do task function mode");
const STREAM = /event-stream|ndjson|jsonl|json-seq|x-mixed-replace/;

const namesAnAction = (name: string): boolean =>
  name.split(/[:./]|_(?=[A-Z][a-z])/).some((part) => {
    const words = wordsOf(part);
    const closesWithOne = words[0] !== "get" && CLOSING_ACTIONS.has(words.at(-1) ?? "");
    return ACTIONS.has(words[0] ?? "") || closesWithOne || /(?:log|sign)(?:out|off)/.test(words.join(""));
  });

/** "Deletes every draft". A noun that opens a summary has no article after it: "Run details". */
const SAYS_ACTION = /^\W*([a-z]{3,12}?)(?:e?s)?\s+(?:an?|the|all|every|this|your)\s/i;

function describesAnAction({ summary, description }: Operation): boolean {
  const verb = SAYS_ACTION.exec((summary ?? description ?? "").slice(0, 60))?.[1]?.toLowerCase();
  return verb !== undefined && (ACTIONS.has(verb) || ACTIONS.has(`${verb}e`));
}

function asksForAnAction(parameter: Parameter): boolean {
  const value = parameter.in === "path" || CHOOSES_ACTION.has(keyOf(parameter.name)) ? documentedValue(parameter) : "";
  return typeof value === "string" && wordsOf(value).length <= 3 && !/\d/.test(value) && namesAnAction(value);
}

export const pathNamesAnAction = (path: string): boolean =>
  segmentsOf(path).some((segment) => namesAnAction(segment.replace(/\{[^{}]*\}/g, "")));

const onlyStreams = ({ responses }: Operation) => {
  const content = responses.filter(({ status }) => status.startsWith("2")).flatMap((response) => response.content);
  return content.length > 0 && content.every(({ type }) => STREAM.test(type));
};

export const isSafeToCall = (operation: Operation): boolean =>
  operation.method === "GET" &&
  !operation.requestBody?.required &&
  operation.unresolved.length === 0 &&
  !onlyStreams(operation) &&
  !pathNamesAnAction(operation.path) &&
  !namesAnAction(operation.operationId ?? "") &&
  !describesAnAction(operation) &&
  !requiredOf(operation).some(asksForAnAction);

export const needsKey = ({ security }: Operation): boolean =>
  security.length > 0 && security.every((schemes) => schemes.length > 0);

const templateOf = (segments: string[]) => segments.map((segment) => segment.replace(/\{[^{}]*\}/g, "{}")).join("/");

/** The list whose items give a path parameter its values: `/pets` for `/pets/{petId}/photos`. */
export interface Parent {
  operation: Operation;
  parameter: Parameter;
  collection: string;
  /** The child is the listed item itself, not something below it. */
  isItem: boolean;
}

export const pathParameters = ({ path, parameters }: Operation): (Parameter | undefined)[] =>
  [...path.matchAll(/\{([^{}]*)\}/g)].map(([, name]) => parameters.find((it) => it.in === "path" && it.name === name));

/** FNV-1a with a final mix, so that near seeds give unrelated orders. */
function rank(seed: number, label: string): number {
  let hash = 0x811c9dc5;
  for (const character of `${seed} ${label}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (hash ^ (hash >>> 12)) >>> 0;
}

/** The operations of a contract that may be called, in the order that a seed gives them. */
export class Sampler {
  readonly safe: Operation[];
  readonly #byTemplate: Map<string, Operation>;

  constructor(
    operations: Operation[],
    { seed, retry, credentialed }: { seed: number; retry: string[]; credentialed: boolean },
  ) {
    const again = new Set(retry);
    const tier = (operation: Operation) =>
      again.has(operation.label) ? 0 : credentialed || !needsKey(operation) ? 1 : 2;
    this.safe = operations
      .filter(isSafeToCall)
      .map((operation) => ({ operation, order: tier(operation) * 2 ** 32 + rank(seed, operation.label) }))
      .sort((a, b) => a.order - b.order)
      .map(({ operation }) => operation);
    this.#byTemplate = new Map(this.safe.map((operation) => [templateOf(segmentsOf(operation.path)), operation]));
  }

  parentOf(operation: Operation): Parent | undefined {
    const segments = segmentsOf(operation.path);
    const at = segments.findLastIndex(isTemplated);
    const parameter = pathParameters(operation).at(-1);
    const list = at < 0 ? undefined : this.#byTemplate.get(templateOf(segments.slice(0, at)));
    if (!list || !parameter || !this.#canFill(list)) return undefined;
    const isItem = segments.at(-1) === `{${parameter.name}}`;
    return { operation: list, parameter, collection: segments[at - 1] ?? "", isItem };
  }

  /** At most `count` operations whose required parameters can be filled, each after the lists that it needs. */
  take(count: number): Operation[] {
    const chosen = new Set<Operation>();
    for (const operation of this.safe) {
      if (chosen.size >= count) break;
      if (!this.#canFill(operation)) continue;
      const line = this.#lineOf(operation).filter((member) => !chosen.has(member));
      if (chosen.size + line.length <= count) for (const member of line) chosen.add(member);
    }
    return [...chosen];
  }

  #lineOf(operation: Operation): Operation[] {
    const parent = this.parentOf(operation);
    return parent ? [...this.#lineOf(parent.operation), operation] : [operation];
  }

  #canFill(operation: Operation): boolean {
    if (pathParameters(operation).includes(undefined)) return false;
    const lacking = requiredOf(operation).filter((parameter) => documentedValue(parameter) === undefined);
    return lacking.length === 0 || (lacking.every((it) => it.in === "path") && this.parentOf(operation) !== undefined);
  }
}
