import { isObject } from "@/lib/json";
import { secretNameOf, uniqueNames } from "../draft";
import { JSON_STRING } from "../exact-json";
import { isCredentialName } from "../mask";
import { usesVariables, variablesIn } from "../variables";

/** Stricter than for headers: a body's `author` or `key` is data. */
const SECRET_FIELD =
  /passw(?:or)?d|passphrase|secret|(?<!page.?|next.?)token$|(?:api|access|private).?key|credential|^(?:jwt|pwd|auth|authorization)$/i;

export const isSecretField = (name: string): boolean => SECRET_FIELD.test(name);

/** Takes a collection's secrets out, and leaves `{{env.NAME}}` in their places. */
export class Secrets {
  /** The collection's variables that were seen to hold a secret. */
  readonly variables = new Set<string>();
  readonly #names = new Map<string, string>();
  readonly #literals = new Map<string, string>();
  readonly #unique = uniqueNames("_");

  get names(): string[] {
    return [...this.#names.values()];
  }

  #reference(name: string, identity: string, text: string): string {
    if (!this.#names.has(identity)) this.#names.set(identity, this.#unique(secretNameOf(name)));
    const reference = `{{env.${this.#names.get(identity)}}}`;
    // A plain word, such as the password "password", is also a path or a property's name.
    if (text.length >= 8 && /[^A-Za-z]/.test(text) && !usesVariables(text)) this.#literals.set(text, reference);
    return reference;
  }

  ofVariable(name: string, text: string): string {
    return this.#reference(name, `variable ${name}`, text);
  }

  /** Replaces the secrets found so far wherever else they were written, such as in a test. */
  scrub<Value>(value: Value): Value {
    let text = JSON.stringify(value);
    for (const [literal, reference] of [...this.#literals].sort(([a], [b]) => b.length - a.length)) {
      const written = JSON.stringify(literal).slice(1, -1);
      text = text.replace(new RegExp(JSON_STRING, "g"), (string) => string.replaceAll(written, reference));
    }
    return JSON.parse(text);
  }

  /** A value that is a secret, or is made of variables that are. */
  value(name: string, text: string): string {
    for (const variable of variablesIn(text)) this.variables.add(variable);
    // A long word beside a variable may be a secret of its own, as in a Cookie header.
    const isTemplate = usesVariables(text) && !/[^\s=;]{16}/.test(text.replace(/\{\{.*?\}\}/g, " "));
    return text === "" || isTemplate ? text : this.#reference(name, `value ${text}`, text);
  }

  header(name: string, text: string): string {
    if (!isCredentialName(name)) return text;
    const [, scheme = "", rest = text] = /^((?:Bearer|Basic|Token) )(.+)$/is.exec(text) ?? [];
    return scheme + this.value(scheme ? `${scheme}token` : name, rest);
  }

  field(name: string, text: string): string {
    return isSecretField(name) ? this.value(name, text) : text;
  }

  json(value: unknown, name = ""): unknown {
    if (Array.isArray(value)) return value.map((item) => this.json(item, name));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.json(member, key)]));
    return typeof value === "string" ? this.field(name, value) : value;
  }

  /** The string members of JSON, and the elements of XML, that need not be well formed. */
  text(raw: string): string {
    return raw
      .replace(
        /("([\w.-]+)"\s*:\s*")((?:[^"\\]|\\.)*)/g,
        (_all, opening, name, text) => opening + this.field(name, text),
      )
      .replace(/(<([\w:.-]+)>)([^<]*[^<\s][^<]*)/g, (_all, opening, name, text) => opening + this.field(name, text));
  }

  /** `a=1&b=2`, as written. */
  pairs(text: string): string {
    return text.replace(
      /(?<=^|&)([^=&]+)=([^&]*)/g,
      (_all, name, value) =>
        `${name}=${/^(?:key|sig|signature)$/i.test(name) ? this.value(name, value) : this.field(name, value)}`,
    );
  }
}
