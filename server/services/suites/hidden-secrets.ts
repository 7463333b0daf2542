import { randomBytes } from "node:crypto";
import type { Exchange } from "@/lib/receipt/format";
import { Evidence } from "../../core/evidence";
import { Redactor } from "../../core/transport/redactor";
import { isCredentialHeader, placeholderFor, type Secret, secretsIn, secretsSetBy } from "../../core/transport/secrets";
import type { OutboundRequest, RunOptions, Send, Transport } from "../../core/transport/types";

type Reply = Parameters<NonNullable<OutboundRequest["onReply"]>>[0];
type Replace = (text: string) => string;

const BASIC = /^(basic +)([A-Za-z0-9+/]+=*)$/i;

const mapValues = (headers: Record<string, string>, map: Replace) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, map(value)]));

function encodingFor(contentType = ""): Replace {
  if (/json/i.test(contentType)) return (text) => JSON.stringify(text).slice(1, -1);
  return /x-www-form-urlencoded/i.test(contentType) ? encodeURIComponent : String;
}

/**
 * A workspace's secrets in a run whose suite any member may have written. The suite is given a meaningless stand-in
 * for each, which becomes the secret as a request leaves and is put back in the reply. So no expectation, capture or
 * mask that a suite controls ever works on the secret itself.
 */
export class HiddenSecrets {
  readonly #mark = `s3cret${randomBytes(10).toString("hex")}`;
  readonly #standIn = new RegExp(`${this.#mark}(\\d+)x`, "g");
  readonly #names: string[];
  readonly #values: string[];
  /**
   * For each secret, the texts that must not come back. They are replaced oldest secret first: otherwise a member could
   * store one that overlaps the start of another, and see the rest of it.
   */
  readonly #hidden: Map<string, Replace>[] = [];

  /** `secrets` are in order of age. */
  constructor(
    private readonly origin: string,
    secrets: Record<string, string>,
  ) {
    this.#names = Object.keys(secrets);
    this.#values = Object.values(secrets);
    for (const [index, value] of this.#values.entries()) {
      // It may hold an older one, which will have been replaced by then.
      const texts = [value, this.#hide(value)];
      this.#hidden.push(new Map(texts.map((text) => [text, this.#replacer(text, `${this.#mark}${index}x`)])));
    }
  }

  standInFor = (name: string): string | undefined =>
    this.#names.includes(name) ? `${this.#mark}${this.#names.indexOf(name)}x` : undefined;

  #replacer(text: string, standIn: string): Replace {
    const redactor = new Redactor([{ header: this.#mark, text }]);
    return (within) => redactor.text(within).replaceAll(placeholderFor(this.#mark), standIn);
  }

  #hide = (text: string): string =>
    this.#hidden.flatMap((texts) => [...texts.values()]).reduce((rest, replace) => replace(rest), text);

  /** An escape would swallow the start of a secret, and the rest of it would come back unrecognised. */
  refusalOf({ url, body = "" }: OutboundRequest): string | undefined {
    const afterEscape = new RegExp(String.raw`(?:%[0-9a-f]?|(?<!\\)(?:\\\\)*\\(?:u[0-9a-f]{0,3})?)${this.#mark}`, "i");
    return afterEscape.test(`${url} ${body}`) ? "A secret may not follow an unfinished escape." : undefined;
  }

  #reveal(text: string, encode: Replace = String): string {
    return text.replace(this.#standIn, (_match, index) => encode(this.#values[index] ?? ""));
  }

  #revealHeader(value: string): string {
    const [, scheme, standIn = ""] = BASIC.exec(value) ?? [];
    const pair = Buffer.from(standIn, "base64").toString();
    const texts = this.#hidden.find((_texts, index) => pair.includes(`${this.#mark}${index}x`));
    if (!texts) return this.#reveal(value);
    const text = Buffer.from(this.#reveal(pair)).toString("base64");
    if (!texts.has(text)) texts.set(text, this.#replacer(text, standIn));
    return scheme + text;
  }

  #revealed(request: OutboundRequest): OutboundRequest {
    const { url, headers = {}, body } = request;
    if (new URL(url).origin !== this.origin) return request;
    return {
      ...request,
      url: this.#reveal(url, encodeURIComponent),
      headers: mapValues(headers, (value) => this.#revealHeader(value)),
      body: body && this.#reveal(body, encodingFor(headers["content-type"])),
    };
  }

  /**
   * The exchange is recorded afresh from what the suite saw. In the transport's own record, a header that the suite
   * chose could mask the start of a secret, and so leave the rest of it unrecognised.
   */
  async #step(transport: Transport, options: RunOptions, request: OutboundRequest): Promise<Exchange> {
    const { evidence, credentials } = options;
    const hops: string[] = [];
    let raw: Reply | undefined;
    const { response, ...sent } = await transport.open({ ...options, evidence: new Evidence() })({
      ...this.#revealed(request),
      mayFollow: (location) => hops.push(location.href) > 0 && (request.mayFollow?.(location) ?? true),
      onReply: (reply) => {
        raw = reply;
      },
    });
    // No verdict rests on a body that was cut, and where it had to be trimmed would tell how a secret starts.
    const bytes = Buffer.from(raw && !response?.truncated ? raw.body : []);
    const reply = {
      headers: mapValues(raw?.headers ?? {}, this.#hide),
      body: Buffer.from(this.#hide(bytes.toString("latin1")), "latin1"),
    };
    if (response) request.onReply?.(reply);

    const { headers = {}, url, body } = request;
    const own: Secret[] = [
      ...secretsIn(Object.fromEntries(Object.entries(headers).filter(([name]) => isCredentialHeader(name)))),
      ...secretsSetBy(reply.headers["set-cookie"]?.split(/,\s*(?=[^\s;,=]+=)/, 8)),
    ];
    const redact = new Redactor(own);
    const ofRun = new Redactor(secretsIn(credentials?.headers ?? {}));
    return evidence.add({
      ...sent,
      request: {
        method: sent.request.method,
        url: redact.text(url),
        headers: { ...sent.request.headers, ...redact.headers(headers) },
        body: body === undefined ? undefined : evidence.store(redact.body(Buffer.from(body))),
      },
      redirects: sent.redirects?.map(({ status }, hop) => ({
        status,
        location: redact.text(this.#hide(ofRun.text(hops[hop] ?? ""))),
      })),
      response: response && {
        ...response,
        headers: redact.headers(reply.headers),
        body: evidence.store(redact.body(reply.body)),
      },
    });
  }

  /** The `send` of a suite's steps. */
  open(transport: Transport, options: RunOptions): Send {
    if (this.#names.length === 0 && !options.credentials) return transport.open(options);
    return (request) => this.#step(transport, options, request);
  }
}
