import { unescape as percentDecoded } from "node:querystring";
import type { Exchange } from "@/lib/receipt/format";
import { type Evidence, finalUrl } from "../evidence";
import { baseOf, identifiersIn, resolveUrl } from "./identifiers";
import { Node, type Source, unescapePointerToken } from "./node";
import { type ParsedFile, parseFile } from "./text/parse";

/** Why a reference leads nowhere. */
export interface DeadEnd {
  cause: "missing" | "unread";
  /** Completes a sentence that starts with the reference. */
  reason: string;
  /** Files that are not in the evidence, and might settle it. */
  wanted?: string[];
}

/** How many `$ref`s one pointer may pass through, which also ends a pointer that passes through itself. */
const MAX_DETOURS = 32;

export const exchangeIdOf = (url: string): string => `ref:${url}`;

export const isLocal = (url: string): boolean => url.startsWith("file:");

const missing = (reason: string): DeadEnd => ({ cause: "missing", reason });
const unread = (reason: string): DeadEnd => ({ cause: "unread", reason: `was not followed: ${reason}` });

/** The files of one contract, each opened from the evidence when a reference first needs it. */
export class Files {
  readonly main: File;
  readonly #evidence: Evidence;
  readonly #opened = new Map<string, File>();

  constructor(evidence: Evidence, root: Exchange, parsed: ParsedFile) {
    this.#evidence = evidence;
    this.main = new File(finalUrl(root), parsed, this);
    for (const url of [root.request.url, this.main.url]) this.#opened.set(url.replace(/#.*/, ""), this.main);
  }

  open(url: string, from: File): File | DeadEnd {
    if (isLocal(url) && !isLocal(from.url)) return unread("only a local document may read a local file");
    if (!isLocal(url) && !/^https?:/.test(url)) return unread("it names neither a file nor an HTTP address");
    const opened = this.#opened.get(url);
    if (opened) return opened;

    const exchange = this.#evidence.get(exchangeIdOf(url));
    if (!exchange) return { ...unread("its file was not fetched"), wanted: [url] };
    const { response, failure } = exchange;
    if (!response) return unread(failure?.message.replace(/\.$/, "") ?? "its file did not arrive");
    if (response.status === 404 || response.status === 410) return missing("names a file that does not exist");
    if (response.status >= 300) return unread(`its address answered HTTP ${response.status}`);
    if (response.truncated) return unread("its file did not arrive whole");
    const parsed = parseFile(this.#evidence.bytes(exchange), "part");
    if ("reason" in parsed) {
      return parsed.malformed ? missing(`names a file that ${parsed.reason}`) : unread(`its file ${parsed.reason}`);
    }
    const file = new File(finalUrl(exchange), parsed, this);
    this.#opened.set(url, file);
    return file;
  }
}

export class File implements Source {
  readonly root: Node;
  readonly #files: Files;
  readonly #targets = new Map<string, Node>();
  #identifiers: Map<string, Node> | undefined;

  constructor(
    readonly url: string,
    readonly parsed: ParsedFile,
    files: Files,
  ) {
    this.root = new Node(parsed.value, this);
    this.#files = files;
  }

  /** False when no `$ref` can lead out of this file, which is known without another walk. */
  get mayReferToFiles(): boolean {
    for (const reference of this.parsed.possibleReferences) if (!reference.startsWith("#")) return true;
    return false;
  }

  linesOf(pointers: Iterable<string>): Map<string, number> {
    return this.parsed.linesOf(pointers);
  }

  target(reference: string, from: Node): Node | undefined {
    const found = this.lookUp(reference, from);
    return found instanceof Node ? found : undefined;
  }

  lookUp(reference: string, from: Node, detours = { left: MAX_DETOURS }): Node | DeadEnd {
    const base = this.parsed.hasIdentifiers ? baseOf(from) : this.url;
    if (base === this.url) {
      const found = this.#targets.get(reference) ?? this.#find(reference, base, detours);
      if (found instanceof Node) this.#targets.set(reference, found);
      return found;
    }
    // An `$id` moves the base, but most tools ignore that, and so do many of the documents written with them.
    const strict = this.#find(reference, base, detours);
    if (strict instanceof Node) return strict;
    const loose = this.#find(reference, this.url, detours);
    return loose instanceof Node ? loose : { ...strict, wanted: [...(strict.wanted ?? []), ...(loose.wanted ?? [])] };
  }

  #find(reference: string, base: string, detours: { left: number }): Node | DeadEnd {
    const hash = reference.indexOf("#");
    const address = hash < 0 ? reference : reference.slice(0, hash);
    const fragment = hash < 0 ? "" : reference.slice(hash + 1);
    const resource = address === "" && base === this.url ? this.root : this.#resource(address, base);
    if (!(resource instanceof Node)) return resource;
    if (fragment !== "" && !/^(\/|%2f)/i.test(fragment)) {
      return fileOf(resource).#identified(`${baseOf(resource)}#${fragment}`) ?? missing("names no anchor");
    }
    const decoded = percentDecoded(fragment);
    const found = descend(resource, decoded, detours);
    if (found instanceof Node || decoded === fragment) return found;
    const literal = descend(resource, fragment, detours);
    return literal instanceof Node ? literal : found;
  }

  #resource(address: string, base: string): Node | DeadEnd {
    const url = address === "" ? base : resolveUrl(address, base);
    if (url === undefined) {
      return resolveUrl(address, "https://base.invalid/")
        ? unread("the document has no address to resolve it against")
        : missing("is not a valid address");
    }
    const identified = this.#identified(url) ?? this.#files.main.#identified(url);
    if (identified) return identified;
    const file = this.#files.open(url, this);
    return file instanceof File ? file.root : file;
  }

  #identified(url: string): Node | undefined {
    if (!this.parsed.hasIdentifiers) return undefined;
    this.#identifiers ??= identifiersIn(this.root);
    return this.#identifiers.get(url);
  }
}

/** For a node of a contract that was read from evidence. */
export const fileOf = (node: Node): File => node.source as File;

function descend(start: Node, pointer: string, detours: { left: number }): Node | DeadEnd {
  let node = start;
  for (const token of pointer.split("/").slice(1)) {
    const key = unescapePointerToken(token);
    while (node.at(key) === undefined && node.reference !== undefined && detours.left-- > 0) {
      const next = fileOf(node).lookUp(node.reference, node, detours);
      if (!(next instanceof Node)) return next;
      node = next;
    }
    const isArrayLength = key === "length" && Array.isArray(node.value);
    if (node.at(key) === undefined || isArrayLength) {
      // "#/" is often written for the whole file.
      return pointer === "/" ? start : missing(`leads nowhere: there is no "${key}" in #${node.pointer}`);
    }
    node = node.get(key);
  }
  return node;
}
