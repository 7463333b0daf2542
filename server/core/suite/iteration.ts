import type { Exchange } from "@/lib/receipt/format";
import type { RequirementResult } from "@/lib/suite/result";
import type { Evidence } from "../evidence";
import type { Secret } from "../transport/secrets";
import type { Send } from "../transport/types";
import { Body } from "./body";
import type { Endpoint, Suite } from "./format";
import { credentialsIn, credentialsOf } from "./mask";
import { onlyReads, requestOf } from "./request";
import { type Content, judgeStep } from "./step";
import { Unfillable, Variables } from "./variables";

export interface StepSettings {
  target: string;
  /** Why methods that write may not be sent to this target; they may be unless given. */
  noWrites?: string;
  timeoutMs?: number;
  maxBytes?: number;
}

const NOTHING: Content = { headers: {}, body: new Uint8Array() };

/** Sends one iteration's steps. It sees replies before they are masked, since a captured token must be the real one. */
export class Iteration {
  /** By exchange id. */
  readonly unmasked = new Map<string, RequirementResult>();
  readonly secrets: Secret[];

  constructor(
    private readonly suite: Suite,
    private readonly variables: Variables,
    private readonly evidence: Evidence,
    private readonly send: Send,
    private readonly settings: StepSettings & { accept?: string },
  ) {
    this.secrets = credentialsOf(suite, variables);
  }

  async run(endpoint: Endpoint, id: string): Promise<RequirementResult> {
    const { target, noWrites, timeoutMs, maxBytes, accept } = this.settings;
    let content = NOTHING;
    let exchange: Exchange;
    try {
      const request = requestOf(endpoint, this.variables, target);
      if (noWrites && !onlyReads(request)) throw new Unfillable(noWrites);
      this.secrets.push(...credentialsIn(request.headers));
      if (accept) request.headers.accept ??= accept;
      const onReply = (reply: Content) => {
        content = reply;
      };
      exchange = await this.send({ ...request, id, timeoutMs, maxBytes, onReply });
    } catch (error) {
      if (!(error instanceof Unfillable)) throw error;
      const request = { method: endpoint.method.toUpperCase(), url: endpoint.path, headers: {} };
      exchange = this.evidence.add({ id, request, failure: { code: "not-sent", message: error.message }, ms: 0 });
    }
    const result = judgeStep(endpoint, this.variables, exchange, content);
    this.unmasked.set(id, result);
    if (endpoint.capture) this.#noteTokens(endpoint.capture, content);
    return result;
  }

  /** A token is a secret even when the step that fetched it failed, and so it was never sent. */
  #noteTokens(capture: Record<string, string>, content: Content): void {
    const body = new Body(content.body);
    const offered = new Variables(this.variables);
    for (const [name, path] of Object.entries(capture)) offered.set(name, body.at(path));
    this.secrets.push(...credentialsOf(this.suite, offered));
  }
}
