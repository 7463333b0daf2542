import { isObject, parseJson } from "@/lib/json";
import { parseExactJson } from "./exact-json";

const decoder = new TextDecoder();

/** A reply's body, parsed when it is first looked into. */
export class Body {
  #text: string | undefined;
  #json: { value: unknown } | undefined;
  #exact: { value: unknown } | undefined;

  constructor(private readonly bytes: Uint8Array) {}

  get text(): string {
    this.#text ??= decoder.decode(this.bytes);
    return this.#text;
  }

  /** Undefined when it is not JSON. */
  get json(): unknown {
    this.#json ??= { value: parseJson(this.text) };
    return this.#json.value;
  }

  /** The value at a dotted path, with long integers exact. The empty path is the whole body, as text when it is not JSON. */
  at(path: string): unknown {
    if (this.json === undefined) return path === "" ? this.text : undefined;
    const value = descend(this.json, path);
    if (typeof value !== "object" && (typeof value !== "number" || Number.isSafeInteger(value))) return value;
    this.#exact ??= { value: parseExactJson(this.text, this.json) };
    return descend(this.#exact.value, path);
  }
}

export function descend(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path === "" ? [] : path.split(".")) {
    if (typeof value === "string" && key === "length") value = [...value].length;
    else if (Array.isArray(value))
      value = /^\d+$/.test(key) ? value[Number(key)] : key === "length" ? value.length : undefined;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}
