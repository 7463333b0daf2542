import { toUSVString } from "node:util";
import { isCredentialHeader, placeholderFor, type Secret } from "./secrets";

/** A secret shorter than this is replaced only where it stands alone, not inside a longer word. */
const SHORT = 10;
/** Patterns take ever longer to compile, so a longer secret is looked for as whole strings. */
const LONG = 200;
const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2}|\\[nrt]|\\u[0-9A-Fa-f]{4})`;
const WORD_END = "(?![A-Za-z0-9])";
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

const units = (text: string) => text.split("").map((unit) => unit.charCodeAt(0));
const hex = (code: number, width: number) => code.toString(16).padStart(width, "0");
const eitherCase = (digits: string) => digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
const exactly = (codes: number[]) => codes.map((code) => `\\u${hex(code, 4)}`).join("");

/** One character as itself, as UTF-8 bytes, and as URLs, JSON and HTML escape it. */
function spellings(character: string): string {
  if (/[\w-]/.test(character)) return character;
  const bytes = [...Buffer.from(character)];
  const point = character.codePointAt(0) ?? 0;
  const forms = new Set([
    bytes.map((byte) => `%(?:25)?${eitherCase(hex(byte, 2))}`).join(""),
    units(character)
      .map((unit) => String.raw`\\{1,2}u${eitherCase(hex(unit, 4))}`)
      .join(""),
    `&#0{0,3}${point};|&#[xX]0{0,3}${eitherCase(hex(point, 1))};`,
    ...(ENTITIES[character] ? [`&${ENTITIES[character]};`] : []),
    ...(character === " " ? [String.raw`\+`] : []),
    ...('"/\\'.includes(character) ? [String.raw`\\{1,3}${exactly(bytes)}`] : []),
    exactly(bytes),
    exactly(units(character)),
  ]);
  return `(?:${[...forms].join("|")})`;
}

function patternOf(text: string): string {
  const spelled = [...text].map(spellings).join("");
  return text.length < SHORT ? `(?=${spelled})${WORD_START}${spelled}${WORD_END}` : spelled;
}

function wholeSpellings(text: string): Set<string> {
  const json = JSON.stringify(text).slice(1, -1);
  const url = encodeURIComponent(toUSVString(text));
  return new Set([
    text,
    json,
    json.replaceAll("/", "\\/"),
    json.replaceAll("+", "\\u002B"),
    json.replaceAll("=", "\\u003d"),
    url,
    url.replaceAll("%20", "+"),
    url.replaceAll("%2F", "/"),
    url.replace(/%../g, (escaped) => escaped.toLowerCase()),
    encodeURIComponent(url),
  ]);
}

function replacerOf({ header, text }: Secret): (within: string) => string {
  // Each backslash can be read in several ways, which a pattern would try in every combination.
  const isCostly = text.length > LONG || text.split("\\").length > 4;
  const forms = isCostly ? [...wholeSpellings(text)] : [new RegExp(patternOf(text), "g")];
  return (within) =>
    forms.reduce<string>((result, form) => result.replaceAll(form, () => placeholderFor(header)), within);
}

/** Replaces secrets with stable placeholders, in whatever is about to be recorded. */
export class Redactor {
  readonly #replacers: ((within: string) => string)[];
  readonly #longest: number;

  /** The secrets of `first` go before these, or one chosen to overlap a stored credential would uncover the rest of it. */
  constructor(secrets: Secret[], first?: Redactor) {
    const distinct = new Map(secrets.map((secret) => [secret.text, secret]));
    // Longest first, so that "Bearer x" is one placeholder rather than a scheme and a placeholder.
    const ordered = [...distinct.values()].sort((a, b) => b.text.length - a.text.length);
    this.#replacers = [...(first ? first.#replacers : []), ...ordered.map(replacerOf)];
    this.#longest = Math.max(first ? first.#longest : 0, ordered[0]?.text.length ?? 0);
  }

  with(more: Secret[]): Redactor {
    return more.length === 0 ? this : new Redactor(more, this);
  }

  text(text: string): string {
    return toUSVString(this.#replace(text));
  }

  headers(headers: Record<string, string>): Record<string, string> {
    return Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [
        name,
        isCredentialHeader(name) ? placeholderFor(name) : this.text(value),
      ]),
    );
  }

  body(bytes: Buffer, wasCut = false): Buffer {
    if (this.#replacers.length === 0) return bytes;
    // Latin-1 maps bytes to characters one to one, so a binary body comes back unharmed.
    const text = this.#replace(bytes.toString("latin1"));
    // A cut may have gone through a secret. As much is dropped either way, so that the length tells nothing of it.
    return Buffer.from(wasCut ? text.slice(0, Math.max(0, text.length - this.#longest + 1)) : text, "latin1");
  }

  #replace(text: string): string {
    return this.#replacers.reduce((result, replace) => replace(result), text);
  }
}
