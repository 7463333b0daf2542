import { unescape as percentDecoded } from "node:querystring";
import type { ProviderInput } from "@/lib/outcome/result";
import type { Exchange } from "@/lib/receipt/format";
import { Evidence } from "../evidence";
import { Redactor } from "../transport/redactor";
import { isSecretValue, placeholderFor } from "../transport/secrets";
import { keysOf } from "./path";
import { jsonTextOf, type Token, tokensOf } from "./reply";

export const MAX_PARAMETERS = 32;
const REDACTED = "REDACTED";
const PLACEHOLDER = JSON.stringify(placeholderFor("query"));
/** A shorter value turns up inside other text by chance. */
const DISTINCTIVE = 6;
/** They only contain a word that names a secret. */
const INNOCENT_WORDS = /author(?!i[sz])|keyword/gi;
const QUERY = /\?[^\s"<>#]+/g;

interface Parameter {
  name: string;
  /** As it was sent, and as a server would decode it. */
  spellings: string[];
}

/** A parameter with no "=" is all value, since keys are passed that way too. */
const split = (pair: string) => (/^[^=]+=(?!=*$)/.test(pair) ? pair.split(/(?<=^[^=]*=)/) : ["", pair]);

const pairsOf = (query: string) => query.slice(1).split("&");

const isEmptyPair = (pair: string) => /^([\w.[\]-]{1,15}=)?$/.test(pair);

const redactedQuery = (query: string) =>
  `?${pairsOf(query)
    .map((pair) => (isEmptyPair(pair) ? pair : split(pair)[0] + REDACTED))
    .join("&")}`;

/** Without its fragment, which is never sent. */
export const redactedUrl = (url: string): string => url.replace(/#.*/s, "").replace(/\?.*/s, redactedQuery);

const queryOf = (url: string) => /^[^#?]*(\?[^#]+)/.exec(url)?.[1];

const parametersOf = (query: string): Parameter[] =>
  pairsOf(query)
    .filter((pair) => !isEmptyPair(pair))
    .map(split)
    .map(([name = "", value = ""]) => ({
      name,
      spellings: [...new Set([value, percentDecoded(value), percentDecoded(value.replaceAll("+", " "))])],
    }));

/** What an address asks about: the values of its query, and the segments of its path. */
const termsOf = (url: string) => [
  ...parametersOf(queryOf(url) ?? "").flatMap(({ spellings }) => spellings),
  ...url
    .replace(/[?#].*/s, "")
    .split("/")
    .slice(3)
    .map((segment) => percentDecoded(segment)),
];

/** Nobody's key works at two independent providers, so a value that another was asked too is the question. */
function mayBeKey({ name, spellings }: Parameter, askedOfOthers: Set<string>): boolean {
  const label = name.slice(0, -1).replace(INNOCENT_WORDS, "");
  if (isSecretValue(label, "")) return true;
  if (spellings.some((value) => askedOfOthers.has(value))) return false;
  // Digits alone are an id or an amount.
  return spellings.some((value) => !/^[-\d.]+$/.test(value) && isSecretValue(label, value));
}

const redactorOf = (texts: string[]) => new Redactor(texts.map((text) => ({ header: "query", text })));

/** Takes the values of an exchange's queries out of all that it said. */
class Echoes {
  readonly #values: Set<string>;
  readonly #anywhere: Redactor;
  /** An answer may rightly hold what was asked, such as a city's name. Only what may be a key is taken from it. */
  readonly #inValue: Redactor;

  constructor(queries: string[], askedOfOthers: Set<string>) {
    const parameters = queries.flatMap(parametersOf).slice(0, 2 * MAX_PARAMETERS);
    const valuesOf = (some: Parameter[]) => some.flatMap(({ spellings }) => spellings);
    const distinctive = (some: Parameter[]) => valuesOf(some).filter(({ length }) => length >= DISTINCTIVE);
    const isKey = (parameter: Parameter) => mayBeKey(parameter, askedOfOthers);
    const isOwn = (parameter: Parameter) =>
      isKey(parameter) || !parameter.spellings.some((value) => askedOfOthers.has(value));
    const ownQueries = queries.filter((query) => query.includes("=") && parametersOf(query).some(isOwn));
    const pairs = parameters.flatMap(({ name, spellings }) => (name ? spellings.map((value) => name + value) : []));
    this.#values = new Set(valuesOf(parameters));
    this.#inValue = redactorOf([
      ...distinctive(parameters.filter(isKey)),
      ...ownQueries.map((query) => query.slice(1)),
    ]);
    this.#anywhere = redactorOf([...pairs, ...distinctive(parameters)]);
  }

  header(value: string): string {
    return this.#values.has(value) ? placeholderFor("query") : this.#anywhere.text(value.replace(QUERY, redactedQuery));
  }

  /** The origin stays whole: independence is judged by it. */
  url(url: string): string {
    return redactedUrl(url).replace(/(?<=^[^/]*\/\/[^/?]*)\/[^?]*/, (path) => this.#anywhere.text(path));
  }

  /** JSON is redacted token by token, so that it stays JSON and no number becomes another. */
  body(bytes: Uint8Array, path: string[], wasCut: boolean): Uint8Array {
    const json = wasCut ? undefined : jsonTextOf(bytes);
    if (json === undefined) return this.#anywhere.body(Buffer.from(bytes), wasCut);
    let [redacted, copied] = ["", 0];
    for (const token of tokensOf(json, path)) {
      const replacement = this.#replacementOf(token);
      if (replacement === undefined) continue;
      redacted += json.slice(copied, token.offset) + replacement;
      copied = token.offset + token.text.length;
    }
    return copied === 0 ? bytes : Buffer.from(redacted + json.slice(copied));
  }

  #replacementOf({ text, place, isKey }: Token): string | undefined {
    if (place === "on-path") return undefined;
    const redactor = place === "in-value" ? this.#inValue : this.#anywhere;
    if (!text.startsWith('"'))
      return this.#values.has(text) && /^[-\d]/.test(text) && redactor.text(text) !== text ? PLACEHOLDER : undefined;
    const said: string = JSON.parse(text);
    if (place === "elsewhere" && !isKey && this.#values.has(said)) return PLACEHOLDER;
    const redacted = redactor.text(said);
    // A change with no placeholder is the redactor's mending of broken Unicode, which the judge must still see.
    return redacted !== said && redacted.includes(placeholderFor("query")) ? JSON.stringify(redacted) : undefined;
  }
}

interface Answered {
  provider: ProviderInput;
  exchange: Exchange;
}

function keepRedacted({ provider, exchange }: Answered, others: Answered[], from: Evidence, into: Evidence): void {
  const path = keysOf(provider.resultPath) as string[];
  const askedOfOthers = new Set(others.flatMap((other) => termsOf(other.exchange.request.url)));
  const { request, redirects, response } = exchange;
  const way = [request.url, ...(redirects ?? []).map(({ location }) => location)];
  const echoes = new Echoes(
    way.flatMap((url) => queryOf(url) ?? []),
    askedOfOthers,
  );
  const hasQuery = way.some(queryOf);
  const bytes = from.bytes(exchange);
  into.add({
    ...exchange,
    request: { ...request, url: redactedUrl(request.url) },
    ...(redirects && {
      redirects: redirects.map(({ status, location }) => ({ status, location: echoes.url(location) })),
    }),
    ...(response && {
      response: {
        ...response,
        headers: Object.fromEntries(
          Object.entries(response.headers).map(([name, value]) => [name, echoes.header(value)]),
        ),
        body: into.store(hasQuery ? echoes.body(bytes, path, response.truncated !== undefined) : bytes),
      },
    }),
  });
}

/** A copy of the evidence that the transport recorded, without the values of its queries. */
export function redactedEvidence(answered: Answered[], recorded: Evidence): Evidence {
  const evidence = new Evidence();
  for (const [index, each] of answered.entries()) keepRedacted(each, answered.toSpliced(index, 1), recorded, evidence);
  return evidence;
}
