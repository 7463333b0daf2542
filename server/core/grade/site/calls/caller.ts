import { isObject } from "@/lib/json";
import type { Contract, Operation, Parameter } from "../../../openapi/model";
import { validateValue } from "../../../openapi/validate";
import type { OutboundRequest } from "../../../transport/types";
import { sameDomain, withoutSlash } from "../addresses";
import { isCatchAll } from "../catch-all";
import type { Inquiry } from "../inquiry";
import type { Reply } from "../reply";
import { type Arguments, documentedValue, listedValues, requiredOf } from "./arguments";
import { baseOf, type Whereabouts } from "./base-url";
import type { Attempt, Call } from "./call";
import { type Conformance, conformanceOf, schemaFor } from "./conformance";
import { type Prepared, prepare } from "./request";
import { type Parent, pathNamesAnAction, pathParameters, type Sampler } from "./sample";

const CALL_BYTES = 4 * 2 ** 20;
const CALL_TIMEOUT_MS = 8000;

const conformances = new WeakMap<Reply, Conformance>();

export const probe = (id: string, { url, headers }: Prepared, target: string): OutboundRequest => ({
  id,
  url,
  headers,
  maxBytes: CALL_BYTES,
  timeoutMs: CALL_TIMEOUT_MS,
  mayFollow: (location) => sameDomain(location, target) && !pathNamesAnAction(new URL(location).pathname),
});

/** Where the contract says that the items are, or the whole body. */
const documentedItems = ({ list }: Operation, { json }: Reply): unknown =>
  (list?.itemsPath ?? []).reduce((value, key) => (isObject(value) ? value[key] : undefined), json);

function itemsOf(operation: Operation, reply: Reply): unknown[] {
  const { json, succeeded } = reply;
  if (!succeeded) return [];
  const candidates = [documentedItems(operation, reply), json, ...(isObject(json) ? Object.values(json) : [])];
  return candidates.find(Array.isArray) ?? [];
}

const wentElsewhere = ({ asked, url }: Reply) =>
  withoutSlash(new URL(asked).pathname) !== withoutSlash(new URL(url).pathname);

/** Calls operations, feeding ids from lists into the paths below them. */
export class Caller {
  readonly #calls = new Map<Operation, Call | undefined>();

  constructor(
    private readonly inquiry: Inquiry,
    private readonly contract: Contract,
    private readonly sampler: Sampler,
    private readonly place: Whereabouts & { unknown: Reply },
  ) {}

  /** Undefined when its parameters cannot be filled, or not yet. */
  call(operation: Operation): Call | undefined {
    if (!this.#calls.has(operation)) this.#calls.set(operation, this.#make(operation));
    return this.#calls.get(operation);
  }

  repeat(call: Call): void {
    if (call.attempts.length > 1) return;
    const second = this.#attempt(call.operation, { ...call.request, id: `${call.request.id} again` });
    if (second.reply.pending || second.reply.sent) call.attempts = [call.attempts[0], second];
  }

  #make(operation: Operation): Call | undefined {
    const values: Arguments = new Map(
      requiredOf(operation).map((parameter) => [parameter, documentedValue(parameter)]),
    );
    const parent = this.sampler.parentOf(operation);
    const list = parent && this.call(parent.operation);
    if (parent && (list ? list.attempts[0].reply.pending : this.inquiry.waiting)) return undefined;
    const listedBy = parent && list && this.#fillFromList(operation, values, parent, list);

    const base = baseOf(operation, this.place);
    const prepared = [...values.values()].includes(undefined) ? undefined : prepare(operation, base.url, values);
    if (!prepared) return undefined;
    const request = probe(`call ${operation.label}`, prepared, base.url);
    if (operation.responses.some(({ status }) => /^30[12378]$|^3XX$/.test(status))) request.mayFollow = () => false;
    return { operation, base, values, request, listedBy, attempts: [this.#attempt(operation, request)] };
  }

  #fillFromList(operation: Operation, values: Arguments, parent: Parent, list: Call): Call["listedBy"] {
    const idsIn = (reply: Reply) => listedValues(parent.parameter, parent.collection, itemsOf(list.operation, reply));
    const [{ doubt, reply }] = list.attempts;
    const [id] = doubt ? [] : idsIn(reply);
    if (id === undefined || !this.#accepts(parent.parameter, id)) return undefined;
    const inherited = pathParameters(list.operation).map((parameter) => parameter && list.values.get(parameter));
    for (const [at, parameter] of pathParameters(operation).entries()) {
      if (parameter)
        values.set(parameter, parameter === parent.parameter ? id : (inherited[at] ?? values.get(parameter)));
    }
    const onlyFromList = requiredOf(operation).every((parameter) => parameter.in === "path");
    // Any other array in the reply is worth a try, but may list other things.
    const isCertain = parent.isItem && onlyFromList && Array.isArray(documentedItems(list.operation, reply));
    return isCertain ? { call: list, lists: (other) => idsIn(other).includes(id) } : undefined;
  }

  /** In a path, 7 and "7" are the same. */
  #accepts({ schema }: Parameter, id: string | number): boolean {
    const readings = /^-?\d+$/.test(`${id}`) ? [`${id}`, Number(id)] : [id];
    return (
      !schema || readings.some((it) => validateValue(this.contract, schema, it, "request").violations.length === 0)
    );
  }

  #attempt(operation: Operation, request: OutboundRequest): Attempt {
    const reply = this.inquiry.ask(request);
    const doubted = (reason: string): Attempt => ({ reply, doubt: reason, conformance: { state: "unknown", reason } });
    if (reply.barrier) return doubted(reply.barrier);
    if (isCatchAll(reply, this.place.unknown)) return doubted("It gave the same reply as a path that does not exist.");
    if (reply.obstacle) return { reply, doubt: undefined, conformance: { state: "unknown", reason: reply.obstacle } };

    const conformance = conformances.get(reply) ?? conformanceOf(this.contract, operation, reply);
    conformances.set(reply, conformance);
    // A sign-in page at the end of a redirect is not the operation's reply.
    if ((conformance.state !== "conforms" || reply.isHtml) && wentElsewhere(reply))
      return doubted(`It redirected to ${reply.url}.`);
    return { reply, doubt: undefined, conformance, schema: schemaFor(operation, reply) };
  }
}
