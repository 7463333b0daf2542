import { toUSVString } from "node:util";
import { isCredentialHeader, placeholderFor, type Secret } from "./secrets";

/** A secret shorter than this is replaced only where it stands alone, not inside a longer word. */
const SHORT = 10;
/** A pattern for a whole certificate-sized token would overflow the regular expression compiler. */
const MAX_PIECE = 1024;
const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2}|\\[nrt]|\\u[0-9A-Fa-f]{4})`;
const WORD_END = "(?![A-Za-z0-9])";
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

const units = (text: string) => text.split("").map((unit) => unit.charCodeAt(0));
const hex = (code: number, width: number) => code.toString(16).padStart(width, "0");
const eitherCase = (digits: string) => digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
const exactly = (codes: number[]) => codes.map((code) => `\\u${hex(code, 4)}`).join("");

/** One character as itself, as UTF-8 bytes, and as URLs, JSON and HTML escape it. */
function spellings(character: string): string {
  if (/[A-Za-z0-9]/.test(character)) return character;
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

function inPieces({ header, text }: Secret): Secret[] {
  if (text.length <= MAX_PIECE) return [{ header, text }];
  const half = text.length >> 1;
  return [text.slice(0, half), text.slice(half)].flatMap((piece) => inPieces({ header, text: piece }));
}

/** Replaces secrets with stable placeholders, in whatever is about to be recorded. */
export class Redactor {
  readonly #secrets: Secret[];
  readonly #pattern?: RegExp;

  constructor(secrets: Secret[]) {
    // Longest first, so that "Bearer x" is one placeholder rather than a scheme and a placeholder.
    this.#secrets = secrets.toSorted((a, b) => b.text.length - a.text.length).flatMap(inPieces);
    if (secrets.length === 0) return;
    this.#pattern = new RegExp(this.#secrets.map(({ text }) => `(${patternOf(text)})`).join("|"), "g");
  }

  with(more: Secret[]): Redactor {
    return more.length === 0 ? this : new Redactor([...this.#secrets, ...more]);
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
    if (!this.#pattern) return bytes;
    // Latin-1 maps bytes to characters one to one, so a binary body comes back unharmed.
    const text = this.#replace(bytes.toString("latin1"));
    return Buffer.from(wasCut ? text.slice(0, text.length - this.#startedSecret(text)) : text, "latin1");
  }

  #replace(text: string): string {
    if (!this.#pattern) return text;
    return text.replace(this.#pattern, (_match, ...groups: unknown[]) => {
      const secret = this.#secrets.find((_secret, index) => groups[index] !== undefined);
      return placeholderFor(secret?.header ?? "");
    });
  }

  /** How many of the last characters are the start of a secret that a cut went through. */
  #startedSecret(text: string): number {
    let longest = 0;
    for (const secret of this.#secrets) {
      for (let length = secret.text.length - 1; length > longest; length--) {
        if (text.endsWith(secret.text.slice(0, length))) longest = length;
      }
    }
    return longest;
  }
}
