import { parseJson } from "@/lib/json";
import type { Exchange } from "@/lib/receipt/format";
import { type Evidence, finalUrl } from "../../evidence";
import { MAX_DEPTH } from "../../openapi/limits";
import { essenceOf } from "../../openapi/media-type";

const HEAD_BYTES = 4096;
const HTML_START = /^\s*(?:<\?xml[^>]{0,200}>\s*)?<(?:!doctype html|!--|html|head|body|meta|script|title|div|h1)/i;
const CHALLENGE_HEADERS = ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"];
const CHALLENGE_TITLE = /<title>\s*(?:just a moment|attention required|checking your browser|pardon our interruption)/i;
const BLOCK_PAGE = /captcha|challenge|access denied|request blocked|incapsula|cloudflare|verify (?:that )?you are/i;

const CUT_SHORT = {
  size: "was larger than Assay reads",
  time: "did not end in time",
  broken: "broke off before its end",
};

/** A gateway's word that the API behind it timed out, and the API's that the request did. */
const TIMED_OUT = new Set([408, 504, 522, 524]);

/** Whether walking a value could overflow the stack. */
export const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth > MAX_DEPTH || Object.values(value).some((member) => isTooDeep(member, depth + 1)));

/** An exchange, read. One that has not been sent yet is `pending`, and says nothing. */
export class Reply {
  #text: string | undefined;
  #json: { value: unknown; tooDeep: boolean } | undefined;
  #head: string | undefined;

  constructor(
    readonly exchange: Exchange,
    private readonly evidence: Evidence,
    readonly pending = false,
  ) {}

  /** 0 when nothing answered. */
  get status(): number {
    return this.exchange.response?.status ?? 0;
  }

  get headers(): Record<string, string> {
    return this.exchange.response?.headers ?? {};
  }

  get type(): string {
    return essenceOf(this.headers["content-type"]);
  }

  /** The address that was asked for. */
  get asked(): string {
    return this.exchange.request.url;
  }

  /** The address that answered. */
  get url(): string {
    return finalUrl(this.exchange);
  }

  get size(): number {
    return this.evidence.bytes(this.exchange).length;
  }

  /** The start of the body, for telling what it is without decoding all of it. */
  get head(): string {
    this.#head ??= new TextDecoder().decode(this.evidence.bytes(this.exchange).subarray(0, HEAD_BYTES));
    return this.#head;
  }

  get text(): string {
    this.#text ??= this.evidence.text(this.exchange);
    return this.#text;
  }

  /** Undefined when the body is not JSON, or is too deep. */
  get json(): unknown {
    return this.#parsed.value;
  }

  get tooDeep(): boolean {
    return this.#parsed.tooDeep;
  }

  get #parsed() {
    if (!this.#json) {
      const value = parseJson(this.text);
      this.#json = isTooDeep(value) ? { value: undefined, tooDeep: true } : { value, tooDeep: false };
    }
    return this.#json;
  }

  get succeeded(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** The target itself says that there is nothing to get here, or that what is here is broken. */
  get saysAbsent(): boolean {
    return !this.barrier && ([404, 405, 410].includes(this.status) || this.status >= 500);
  }

  get sent(): boolean {
    const code = this.exchange.failure?.code;
    return !this.pending && code !== "not-sent" && code !== "refused";
  }

  /** By its content: files are often served under the wrong type. */
  get isHtml(): boolean {
    return this.type === "text/html"
      ? /^\s*</.test(this.head)
      : !this.type.includes("markdown") && HTML_START.test(this.head);
  }

  /** Why the target itself was not heard: no reply, a rate limit or a bot challenge. */
  get barrier(): string | undefined {
    const { status, headers } = this;
    if (!this.exchange.response) return this.exchange.failure?.message ?? "The request was not sent.";
    const limited = status === 403 && (headers["retry-after"] || headers["x-ratelimit-remaining"] === "0");
    if (status === 429 || limited) return `${this.asked} answered ${status}: Assay was rate-limited.`;
    if (TIMED_OUT.has(status)) return `${this.asked} answered ${status}: the request timed out.`;
    if (this.#challenged) return `${this.asked} answered with a bot challenge.`;
    if (status === 503 && headers["retry-after"])
      return `${this.asked} answered 503 and asked Assay to come back later.`;
    return undefined;
  }

  /** Why this reply can prove nothing, for or against: a barrier, or a body that is not whole. */
  get obstacle(): string | undefined {
    const cut = this.exchange.response?.truncated;
    return this.barrier ?? (cut && `The reply from ${this.asked} ${CUT_SHORT[cut]}.`);
  }

  get #challenged(): boolean {
    if (CHALLENGE_HEADERS.some((name) => name in this.headers)) return true;
    if (!this.isHtml) return false;
    return CHALLENGE_TITLE.test(this.head) || (this.status === 403 && BLOCK_PAGE.test(this.head));
  }
}
