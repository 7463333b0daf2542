import { Problem } from "../errors";
import { isObject, parseJson } from "../json";
import type { Policy } from "./result";

/** An outcome's request, as far as its form needs to know it. */
export interface DraftedRequest {
  goal?: string;
  providers: {
    name: string;
    url?: string;
    query?: Record<string, string | number | boolean>;
    result_path?: string;
    expected_schema?: Record<string, unknown>;
    price_usd?: number;
  }[];
  constraints?: Partial<Policy>;
}

export type ProviderDraft = Record<"name" | "url" | "path" | "schema" | "price", string> & {
  /** Tells rows apart while they are added and removed. */
  key: number;
  isPrivate: boolean;
  /** The form has no field for it, and keeps it. */
  query?: DraftedRequest["providers"][number]["query"];
};

/** What is typed in the form. */
export interface Draft {
  goal: string;
  providers: ProviderDraft[];
  constraints: Partial<Record<keyof Policy, string>>;
}

export const blankProvider = (key: number): ProviderDraft => ({
  key,
  isPrivate: false,
  name: "",
  url: "",
  path: "",
  schema: "",
  price: "",
});

export const draftOf = (request?: DraftedRequest): Draft => ({
  goal: request?.goal ?? "",
  providers:
    request?.providers.map(({ name, url, query, result_path, expected_schema, price_usd }, key) => ({
      key,
      isPrivate: url === undefined,
      name,
      url: url ?? "",
      query,
      path: result_path ?? "",
      schema: expected_schema ? JSON.stringify(expected_schema) : "",
      price: String(price_usd ?? ""),
    })) ?? [0, 1].map(blankProvider),
  constraints: Object.fromEntries(
    Object.entries(request?.constraints ?? {}).map(([name, value]) => [name, String(value)]),
  ),
});

const numberIn = (text: string) => (text.trim() === "" ? undefined : Number(text));

/** The fields that a provider of a request shares with a private one. Throws a `Problem` for a schema that is not JSON. */
export function readingOf({ name, path, schema, price }: Pick<ProviderDraft, "name" | "path" | "schema" | "price">) {
  const parsed = parseJson(schema);
  if (schema.trim() !== "" && !isObject(parsed))
    throw new Problem("bad-input", `The schema of "${name}" must be a JSON object, such as {"type": "number"}.`);
  return {
    name,
    result_path: path.trim() || undefined,
    expected_schema: isObject(parsed) ? parsed : undefined,
    price_usd: numberIn(price),
  };
}

export const requestOf = ({ goal, providers, constraints }: Draft): DraftedRequest => ({
  goal: goal.trim() || undefined,
  providers: providers.map((each) => ({
    ...readingOf(each),
    url: each.isPrivate ? undefined : each.url,
    query: each.query,
  })),
  constraints: Object.fromEntries(Object.entries(constraints).map(([name, text]) => [name, numberIn(text)])),
});
