import { isObject } from "@/lib/json";
import type { Digest, Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { once } from "../openapi/shape";
import { Redactor } from "../transport/redactor";
import { type Secret, secretsIn } from "../transport/secrets";
import { isNumber } from "./equality";
import type { Suite } from "./format";
import { type HeaderSource, headersOf } from "./request";
import { Unfillable, type Variables } from "./variables";

/** Anything shorter would be found all through a reply by chance. */
export const MIN_SECRET_LENGTH = 4;
/** A shorter number is a status or a limit, which must stay a number. */
const MIN_SECRET_DIGITS = 8;

const CREDENTIAL_NAME = /auth|token|key|secret|passw|cookie|sess|signature|credential|jwt/i;
const NOT_A_CREDENTIAL = /idempotency|cache|sort|partition/i;

export const isCredentialName = (header: string): boolean =>
  CREDENTIAL_NAME.test(header) && !NOT_A_CREDENTIAL.test(header);

const isCredential = ([name]: [string, unknown]) => isCredentialName(name);

/** What a request's credential headers hold. Ids that other headers carry are left readable. */
export const credentialsIn = (headers: Record<string, string>): Secret[] =>
  secretsIn(Object.fromEntries(Object.entries(headers).filter(isCredential)));

/** Each distinct credential header of a suite on its own, since one may be fillable before another is. */
const credentialSources = once(({ requirements }: Suite): HeaderSource[] => {
  const sources = requirements.flatMap((step): HeaderSource[] => {
    if (step.kind !== "endpoint") return [];
    const headers = Object.entries(step.headers ?? {}).filter(isCredential);
    return [
      ...headers.map(([name, value]) => ({ headers: { [name]: value } })),
      ...(step.basicAuth ? [{ basicAuth: step.basicAuth }] : []),
    ];
  });
  return [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
});

/** The credentials that a suite would send with these variables, whether or not it gets that far. */
export const credentialsOf = (suite: Suite, variables: Variables): Secret[] =>
  credentialSources(suite).flatMap((source) => {
    try {
      return credentialsIn(headersOf(source, variables));
    } catch (error) {
      if (error instanceof Unfillable) return [];
      throw error;
    }
  });

/** Takes secrets out of what was observed, once the run has shown which values are secrets. */
export class Mask {
  readonly #redactor: Redactor;
  readonly #isEmpty: boolean;

  constructor(secrets: Secret[]) {
    this.#redactor = new Redactor(secrets);
    this.#isEmpty = secrets.length === 0;
  }

  /** Every string and long number in a JSON value. */
  value<Value>(value: Value): Value {
    if (this.#isEmpty) return value;
    if (typeof value === "string") return this.#redactor.text(value) as Value;
    if (isNumber(value)) {
      const masked = this.#redactor.text(String(value));
      return (masked === String(value) || String(value).length < MIN_SECRET_DIGITS ? value : masked) as Value;
    }
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as Value;
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.value(member)])) as Value;
  }

  /** Only where values are written: an id or a keyword may spell the same as a secret. */
  suite(suite: Suite): Suite {
    const requirements = suite.requirements.map((requirement) => {
      if (requirement.kind !== "endpoint") return requirement;
      const { path, headers, basicAuth, query, body, form, expect } = requirement;
      return { ...requirement, ...this.value({ path, headers, basicAuth, query, body, form, expect }) };
    });
    return suite.$type === "Suite"
      ? { ...suite, requirements, environments: this.value(suite.environments) }
      : { ...suite, requirements };
  }

  copy(from: Evidence, to: Evidence): void {
    if (this.#isEmpty) {
      to.absorb(from);
      return;
    }
    const body = (digest: Digest, wasCut = false) =>
      to.store(this.#redactor.body(Buffer.from(from.bodies.get(digest) ?? []), wasCut));
    for (const { id, request, response, redirects, failure, ms } of from.exchanges) {
      const masked: Exchange = {
        id,
        ms,
        request: {
          method: request.method,
          url: this.value(request.url),
          headers: this.value(request.headers),
          body: request.body && body(request.body),
        },
        redirects: this.value(redirects),
        failure: failure && { code: failure.code, message: this.value(failure.message) },
        response: response && {
          ...response,
          headers: this.value(response.headers),
          body: body(response.body, response.truncated !== undefined),
        },
      };
      to.add(masked);
    }
  }
}
