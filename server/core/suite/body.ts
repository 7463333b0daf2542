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

  /** As `json`, with a bigint for each long integer. */
  get exact(): unknown {
    this.#exact ??= { value: parseExactJson(this.text, this.json) };
    return this.#exact.value;
  }

  /** The value at a dotted path, with long integers exact. The empty path is the whole body, as text when it is not JSON. */
  at(path: string): unknown {
    if (this.json === undefined) return path === "" ? this.text : undefined;
    const value = descend(this.json, path);
    if (typeof value !== "object" && (typeof value !== "number" || Number.isSafeInteger(value))) return value;
    return descend(this.exact, path);
  }
}

function memberOf(value: unknown, key: string): unknown {
  if (typeof value === "string") return key === "length" ? [...value].length : undefined;
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : key === "length" ? value.length : undefined;
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** A key may have dots of its own, as `@odata.count` has. The shortest key that leads somewhere is taken. */
function below(value: unknown, path: string): unknown {
  for (let dot = path.indexOf("."); dot >= 0; dot = path.indexOf(".", dot + 1)) {
    const member = memberOf(value, path.slice(0, dot));
    const found = member === undefined ? undefined : below(member, path.slice(dot + 1));
    if (found !== undefined) return found;
  }
  return memberOf(value, path);
}

export const descend = (root: unknown, path: string): unknown => (path === "" ? root : below(root, path));
