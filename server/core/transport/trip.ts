import { ACCEPT_ENCODING, type Body, readBody } from "./body";
import type { Connection, Message } from "./connection";
import { Failure, failureOf, runEnded, timedOut, wasReset } from "./failure";
import { checkUrl } from "./guard";
import { joinFields } from "./headers";
import type { Origins } from "./origins";
import type { Pauses } from "./pauses";
import { redirected, redirectTarget } from "./redirect";
import { type Secret, secretsSetBy } from "./secrets";
import type { OutboundRequest } from "./types";

const DEFAULT_MAX_BYTES = 2 * 1024 * 1024;
const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_REDIRECTS = 10;
const MAX_COOKIE_SECRETS = 8;
const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);
const DEFAULT_HEADERS = { "user-agent": "Assay (API verifier)", accept: "*/*", "accept-encoding": ACCEPT_ENCODING };

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Body;
}

export interface Run {
  origins: Origins;
  pauses: Pauses;
  signal: AbortSignal;
  /** The run's credentials, if they were given for this address's origin. */
  credentialsFor(url: URL): Record<string, string> | undefined;
}

type Outcome =
  { reply: Reply; mayRetry: boolean } | { status: number; location: URL } | { failure: Failure; mayRetry: boolean };

/** The way of one request to its final reply: turns, pauses, retries and redirects, under one deadline and budget. */
export class Trip {
  readonly redirects: { status: number; location: URL }[] = [];
  readonly cookies: Secret[] = [];
  ms = 0;
  certificateExpiresAt: string | undefined;
  #isAnonymous: boolean;

  constructor(
    private readonly request: OutboundRequest,
    private readonly run: Run,
  ) {
    this.#isAnonymous = request.anonymous ?? false;
  }

  async follow(first: Message): Promise<Reply | Failure> {
    const visited = new Set<string>();
    for (let message = first; ; ) {
      visited.add(`${message.method} ${message.url}`);
      const outcome = await this.#withOneRetry(message);
      if ("failure" in outcome) return outcome.failure;
      if ("reply" in outcome) return outcome.reply;
      message = redirected(message, outcome.status, outcome.location);
      if (visited.has(`${message.method} ${message.url}`)) {
        return new Failure("redirects", `${first.url.host} redirects in a loop.`);
      }
      if (this.redirects.length === MAX_REDIRECTS) {
        return new Failure("redirects", `${first.url.host} redirects more than ${MAX_REDIRECTS} times.`);
      }
      this.redirects.push(outcome);
    }
  }

  async #withOneRetry(message: Message): Promise<Outcome> {
    const first = await this.#attempt(message, false);
    if (!("mayRetry" in first && first.mayRetry && SAFE_METHODS.has(message.method))) return first;
    const second = await this.#attempt(message, "failure" in first);
    return "failure" in second && second.failure.code === "not-sent" ? first : second;
  }

  async #attempt(message: Message, onNewSocket: boolean): Promise<Outcome> {
    const { url } = message;
    const { origins, pauses, signal } = this.run;
    const budget = this.request.budget ?? { left: 1 };
    // Taken before any wait, so that the order of the calls decides which requests a budget covers.
    const isCovered = budget.left > 0;
    if (isCovered) budget.left--;
    try {
      checkUrl(url);
      signal.throwIfAborted();
      if (!isCovered) throw new Failure("not-sent", `The run's requests were used up before this one to ${url.host}.`);
      const origin = origins.of(url);
      return await origin.inTurn(signal, async () => {
        if (!this.request.unpaced) await pauses.waitOut(url, signal);
        signal.throwIfAborted();
        const connection = origin.take(onNewSocket);
        return this.#underDeadline(message, connection).finally(() => origin.giveBack(connection));
      });
    } catch (error) {
      if (!(error instanceof Failure) && !signal.aborted) throw error;
      if (isCovered) budget.left++;
      return { failure: error instanceof Failure ? error : runEnded(url), mayRetry: false };
    }
  }

  async #underDeadline(message: Message, connection: Connection): Promise<Outcome> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.request;
    const endWithRun = () => connection.destroy(runEnded(message.url));
    const deadline = setTimeout(
      () => connection.destroy(timedOut(message.url, timeoutMs)),
      Math.max(timeoutMs - this.ms, 1),
    );
    this.run.signal.addEventListener("abort", endWithRun);
    const started = performance.now();
    try {
      return await this.#ask(message, connection);
    } catch (error) {
      const failure = failureOf(error, message.url);
      // The guard's refusal comes while connecting, but nothing was sent.
      if (failure.code === "refused") throw failure;
      return { failure, mayRetry: connection.wasReused && wasReset(error) };
    } finally {
      this.ms += performance.now() - started;
      clearTimeout(deadline);
      this.run.signal.removeEventListener("abort", endWithRun);
    }
  }

  async #ask(message: Message, connection: Connection): Promise<Outcome> {
    const { maxBytes = DEFAULT_MAX_BYTES, mayFollow, isComplete, unpaced, finalStatuses } = this.request;
    const credentials = this.#isAnonymous ? undefined : this.run.credentialsFor(message.url);
    // Once another origin has chosen the next address, credentials stay away even if it points back.
    this.#isAnonymous = !credentials;
    const { status, fields, stream } = await connection.send({
      ...message,
      headers: { ...DEFAULT_HEADERS, ...credentials, ...message.headers },
    });
    const headers = joinFields(fields);
    this.certificateExpiresAt = connection.certificateExpiresAt;
    this.cookies.push(...secretsSetBy(fields["set-cookie"]).slice(0, MAX_COOKIE_SECRETS - this.cookies.length));
    const mayRetry = !unpaced && this.run.pauses.note(message.url, status, headers) && !finalStatuses?.includes(status);

    const location = redirectTarget(message.url, status, [fields.location].flat()[0]);
    if (location && (mayFollow?.(location) ?? true)) return { status, location };
    // These have no body, whatever length they state.
    if (status === 204 || status === 304)
      return { reply: { status, headers, body: { bytes: Buffer.alloc(0) } }, mayRetry };
    const accepts = isComplete && ((soFar: Uint8Array) => isComplete(soFar, headers));
    const body = await readBody(stream, headers["content-encoding"], maxBytes, accepts);
    return { reply: { status, headers, body }, mayRetry };
  }
}
