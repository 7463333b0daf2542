import type { Contract } from "../../../openapi/model";
import { segmentsOf } from "../../../openapi/words";
import { originOf } from "../addresses";
import { type Files, unknownPath } from "../files";
import type { Inquiry } from "../inquiry";
import type { Reply } from "../reply";
import { type BadRequest, sendBadRequests } from "./bad-requests";
import { baseOf, type Whereabouts } from "./base-url";
import type { Attempt, Call } from "./call";
import { Caller, probe } from "./caller";
import { needsKey, Sampler } from "./sample";

export interface Probing {
  calls: Call[];
  badRequests: BadRequest[];
  /** What the API answers for a path that does not exist. */
  unknown: Reply;
  /** An operation that is declared open, called without the credentials that the other calls had. */
  keyless: Reply | undefined;
  /** The address that was tried in vain, when the contract does not say that the API is on this host. */
  notFoundAt: string | undefined;
}

export interface ProbeSettings extends Whereabouts {
  seed: number;
  retry: string[];
  credentialed: boolean;
  /** How many operations to call. */
  count: number;
}

const samplers = new WeakMap<Contract, Sampler>();

/** An API that shares its host with a website has its own way of saying "not found". */
function unknownUnderApi(inquiry: Inquiry, files: Files, contract: Contract, settings: ProbeSettings): Reply {
  const [first, last] = [contract.operations[0], contract.operations.at(-1)];
  if (!first || !last) return files.unknown;
  const [shared] = segmentsOf(first.path);
  const prefixed = /^(?:api|v\d+)$/.test(shared ?? "") && segmentsOf(last.path)[0] === shared;
  const base = baseOf(first, settings).url + (prefixed ? `/${shared}` : "");
  if (base === originOf(settings.target)) return files.unknown;
  const url = base + unknownPath(settings.seed);
  return inquiry.ask(probe("unknown path under the API", { url, headers: { accept: "application/json" } }, base));
}

const troubling = ({ reply, conformance, doubt }: Attempt) =>
  !doubt && (conformance.state === "contradicts" || reply.saysAbsent);

/** Makes the first call to each sampled operation. `finish` repeats calls with what is left of the budget. */
export function startProbing(inquiry: Inquiry, files: Files, contract: Contract, settings: ProbeSettings) {
  const sampler = samplers.get(contract) ?? new Sampler(contract.operations, settings);
  samplers.set(contract, sampler);
  const unknown = unknownUnderApi(inquiry, files, contract, settings);
  const caller = new Caller(inquiry, contract, sampler, { ...settings, unknown });
  const calls = sampler.take(settings.count).flatMap((operation) => caller.call(operation) ?? []);
  const badRequests = sendBadRequests(inquiry, sampler.safe, settings);
  const open = settings.credentialed ? calls.find(({ operation }) => !needsKey(operation)) : undefined;
  const keyless =
    open && !inquiry.waiting
      ? inquiry.ask({ ...open.request, id: "call without credentials", anonymous: true })
      : undefined;

  const finish = (): Probing => {
    const answered = calls.some(({ attempts: [{ reply, doubt }] }) => reply.succeeded && !doubt && !reply.isHtml);
    const lost = (base: Call["base"] | undefined) => base?.guessed === true && !answered;
    const found = calls.filter(
      ({ base, attempts }) => !lost(base) && attempts[0].reply.exchange.failure?.code !== "not-sent",
    );

    if (!inquiry.waiting) {
      // A contradiction counts only when it is seen twice, so those go first. The rest show whether shapes drift.
      const suspects = found.filter(({ attempts }) => troubling(attempts[0]));
      const steady = found.filter(
        ({ attempts: [{ reply, doubt }] }) => !doubt && reply.succeeded && reply.json !== undefined,
      );
      const queue = [...suspects.flatMap((call) => (call.listedBy ? [call, call.listedBy.call] : call)), ...steady];
      for (const call of queue) if (inquiry.left > 0) caller.repeat(call);
    }
    return {
      calls: found,
      badRequests: badRequests.filter(({ base }) => !lost(base)),
      unknown,
      keyless,
      notFoundAt: calls.find(({ base }) => lost(base))?.base.url,
    };
  };
  return finish;
}
