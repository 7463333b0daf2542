import { isObject, parseJson } from "@/lib/json";

const decoder = new TextDecoder();
/** A string, which is stepped over, or an integer that a double may not hold. */
const STRING_OR_LONG_INTEGER = /"(?:[^"\\]|\\.)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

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

  /**
   * The value at a dotted path; the empty path is the whole body, as text when it is not JSON. An integer too long
   * for a double is given as its digits, because a rounded id is another thing's.
   */
  at(path: string): unknown {
    if (path === "" && this.json === undefined) return this.text;
    const value = descend(this.json, path);
    if (typeof value !== "number" || Number.isSafeInteger(value) || !Number.isInteger(value)) return value;
    this.#exact ??= {
      value: parseJson(
        this.text.replace(STRING_OR_LONG_INTEGER, (token) => (token.startsWith('"') ? token : `"${token}"`)),
      ),
    };
    return descend(this.#exact.value, path);
  }
}

function descend(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path === "" ? [] : path.split(".")) {
    if (Array.isArray(value))
      value = /^\d+$/.test(key) ? value[Number(key)] : key === "length" ? value.length : undefined;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}
