import { isObject, type JsonObject } from "@/lib/json";
import { isCatchAll } from "./catch-all";
import type { Inquiry } from "./inquiry";
import type { Reply } from "./reply";

/** A file that a host may publish. It is `absent` when it is not there or is not what it claims to be. */
export type File<Content> =
  { state: "found"; reply: Reply; content: Content } | { state: "absent" | "undecided"; reply: Reply; reason: string };

/** Why a reply is not the file that it should be; completes "The file at <address> …". */
export class Flaw {
  constructor(readonly text: string) {}
}

export const FILE_BYTES = 4 * 2 ** 20;

export const unknownPath = (seed: number): string => `/assay-no-such-path-${seed.toString(36)}`;

/** Reads a host's files, knowing what it answers for a path that does not exist. */
export class Files {
  readonly unknown: Reply;
  /** The origin that the host redirects every path to, once that is known. */
  movedTo: string | undefined;
  readonly #asked = new Map<string, Reply>();

  constructor(
    private readonly inquiry: Inquiry,
    private readonly origin: string,
    seed: number,
    private readonly root: Reply,
  ) {
    this.unknown = this.get(origin + unknownPath(seed));
  }

  get(url: string): Reply {
    const at = this.movedTo && url.startsWith(`${this.origin}/`) ? this.movedTo + url.slice(this.origin.length) : url;
    const request = { id: `file ${at}`, url: at, headers: { accept: "*/*" }, maxBytes: FILE_BYTES };
    const reply = this.#asked.get(url) ?? this.inquiry.ask(request);
    this.#asked.set(url, reply);
    return reply;
  }

  /** From now on, asks where a host that has moved as a whole would send us, and so saves a request each time. */
  followMove(): void {
    const [asked, answered] = [new URL(this.unknown.asked), new URL(this.unknown.url)];
    const isWhole = answered.origin !== asked.origin && answered.pathname + answered.search === asked.pathname;
    if (isWhole && !this.unknown.barrier) this.movedTo = answered.origin;
  }

  /** Why a reply says nothing of whether the file is there. */
  doubt(reply: Reply): string | undefined {
    if (reply.barrier || reply.succeeded) return reply.obstacle;
    // A working host that answers 500 for any path that it does not know is saying "not found".
    const meansNotFound = reply.status === 500 && this.unknown.status === 500 && this.root.status < 500;
    return reply.status >= 500 && !meansNotFound ? `${reply.asked} answered ${reply.status}.` : undefined;
  }

  read<Content>(url: string, interpret: (reply: Reply) => Content | Flaw): File<Content> {
    const reply = this.get(url);
    const absent = (what: string) => ({ state: "absent", reply, reason: `${url} ${what}.` }) as const;
    // A page is no file, however little of it was read.
    const doubt = reply.succeeded && reply.isHtml ? reply.barrier : this.doubt(reply);
    if (doubt) return { state: "undecided", reply, reason: doubt };
    if (!reply.succeeded) return absent(`answered ${reply.status}`);
    if (isCatchAll(reply, this.unknown)) return absent("gives the same reply as a path that does not exist");
    if (reply.isHtml) return absent("is an HTML page");
    if (reply.head.trim() === "") return absent("is empty");
    const content = interpret(reply);
    return content instanceof Flaw ? absent(content.text) : { state: "found", reply, content };
  }

  readJson<Content>(url: string, interpret: (json: JsonObject, url: string) => Content | Flaw): File<Content> {
    return this.read(url, (reply) =>
      isObject(reply.json) ? interpret(reply.json, reply.url) : new Flaw("is not a JSON object"),
    );
  }
}

export const contentOf = <Content>(file: File<Content> | undefined): Content | undefined =>
  file?.state === "found" ? file.content : undefined;

/** Of several places for one thing: the one that has it, else one that could not be read, else the nearest miss. */
export const bestOf = <Content>(first: File<Content>, ...others: File<Content>[]): File<Content> => {
  const files = [first, ...others];
  return (
    files.find(({ state }) => state === "found") ??
    files.find(({ state }) => state === "undecided") ??
    files.find(({ reply }) => reply.succeeded && !reply.isHtml) ??
    first
  );
};
