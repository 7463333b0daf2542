import { arrayOf, isObject, type JsonObject, objectOf, parseJson } from "@/lib/json";
import { usesVariables } from "../variables";
import type { Secrets } from "./secrets";

export interface Converted {
  /** The scheme and host, or the variable that stands for them. */
  base: string;
  fields: JsonObject;
  /** What keeps it from being sent as Postman would. */
  obstacles: string[];
}

const RAW_TYPES: Record<string, string> = { json: "application/json", xml: "application/xml", html: "text/html" };
const BOUNDARY = "assay-form-boundary";

/** Postman's lists of `{ key, value }`, without those that are switched off. */
export const entriesOf = (list: unknown): (JsonObject & { key: string })[] =>
  arrayOf(list)
    .filter(isObject)
    .filter(({ key, disabled, enabled }) => key && disabled !== true && enabled !== false)
    .map((entry) => ({ ...entry, key: String(entry.key) }));

const textOf = (value: unknown) => String(value ?? "");

function addressOf(url: unknown): string {
  if (!isObject(url)) return textOf(url);
  const { raw, protocol, host, port, path, query, variable } = url;
  const pairs = entriesOf(query).map(({ key, value }) =>
    value === null || value === undefined ? key : `${key}=${value}`,
  );
  const route = [path ?? []]
    .flat()
    .join("/")
    .replace(/^(?=[^/])/, "/");
  const built = `${protocol ? `${protocol}://` : ""}${[host].flat().join(".")}${port ? `:${port}` : ""}${route}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
  const values = new Map(entriesOf(variable).map(({ key, value }) => [key, textOf(value)]));
  return (host ? built : textOf(raw)).replace(/(?<=\/):([\w-]+)/g, (written, name) => values.get(name) || written);
}

class RequestWriter {
  readonly headers = new Map<string, [string, string]>();
  readonly fields: JsonObject = {};
  readonly obstacles: string[] = [];

  constructor(private readonly secrets: Secrets) {}

  header(name: string, value: string): void {
    this.headers.set(name.toLowerCase(), [name, value]);
  }

  auth(auth: JsonObject): void {
    const type = textOf(auth.type);
    const listed = Array.isArray(auth[type])
      ? entriesOf(auth[type]).map(({ key, value }) => [key, value])
      : Object.entries(objectOf(auth[type]));
    const given: JsonObject = Object.fromEntries(listed);
    const secret = (key: string, name = key) => this.secrets.value(name, textOf(given[key]));
    if (type === "bearer") this.header("Authorization", `Bearer ${secret("token", "bearer token")}`);
    else if (type === "oauth2" && given.accessToken && given.addTokenTo !== "queryParams")
      this.header("Authorization", `${textOf(given.headerPrefix).trim() || "Bearer"} ${secret("accessToken")}`);
    // With no password, the user's name is the key.
    else if (type === "basic")
      this.fields.basicAuth = {
        user: given.password ? textOf(given.username) : secret("username"),
        password: secret("password"),
      };
    else if (type === "apikey" && given.in === "query")
      this.fields.query = { [textOf(given.key)]: secret("value", textOf(given.key)) };
    else if (type === "apikey") this.header(textOf(given.key), secret("value", textOf(given.key)));
    else if (type !== "noauth" && type !== "") this.obstacles.push(`its ${type} authorization was not converted`);
  }

  #send(body: unknown, type: string): void {
    this.fields.body = body;
    if (!this.headers.has("content-type")) this.header("Content-Type", type);
  }

  body({ mode, disabled, raw, options, urlencoded, formdata, graphql }: JsonObject): void {
    if (disabled === true || !mode) return;
    const { secrets } = this;
    const pairsIn = (list: unknown) =>
      entriesOf(list).map(({ key, value }) => [key, secrets.field(key, textOf(value))] as const);
    if (mode === "raw" && raw) {
      const text = textOf(raw);
      const type =
        this.headers.get("content-type")?.[1] ??
        RAW_TYPES[textOf(objectOf(objectOf(options).raw).language)] ??
        "text/plain";
      // Postman fills variables in as text, and keeps every digit; only text does the same here.
      const json = usesVariables(text) || /\d{16}/.test(text) ? undefined : parseJson(text);
      const masked = () => (type.includes("urlencoded") ? secrets.pairs(text) : secrets.text(text));
      this.#send(typeof json === "object" && json !== null ? secrets.json(json) : masked(), type);
    } else if (mode === "urlencoded") {
      const form = new Map<string, string | string[]>();
      for (const [key, value] of pairsIn(urlencoded))
        form.set(key, form.has(key) ? [form.get(key) ?? [], value].flat() : value);
      this.fields.form = Object.fromEntries(form);
    } else if (mode === "graphql") {
      const { query, variables } = objectOf(graphql);
      this.#send(
        `{"query":${JSON.stringify(textOf(query))},"variables":${secrets.text(textOf(variables).trim() || "{}")}}`,
        "application/json",
      );
    } else if (mode === "formdata" && entriesOf(formdata).every(({ type }) => type !== "file")) {
      const parts = pairsIn(formdata).map(
        ([key, value]) =>
          `--${BOUNDARY}\r\nContent-Disposition: form-data; name=${JSON.stringify(key)}\r\n\r\n${value}\r\n`,
      );
      this.headers.delete("content-type");
      if (parts.length > 0)
        this.#send(`${parts.join("")}--${BOUNDARY}--\r\n`, `multipart/form-data; boundary=${BOUNDARY}`);
    } else if (mode !== "raw") this.obstacles.push("it uploads a file");
  }
}

/** `auth` is the nearest that the request or its folders give. */
export function convertRequest(request: JsonObject, auth: JsonObject, sendsBody: boolean, secrets: Secrets): Converted {
  const writer = new RequestWriter(secrets);
  for (const { key, value } of entriesOf(request.header)) {
    const earlier = writer.headers.get(key.toLowerCase())?.[1];
    const text = secrets.header(key, textOf(value));
    writer.header(key, earlier === undefined ? text : `${earlier}, ${text}`);
  }
  writer.auth(auth);
  const method = textOf(request.method ?? "GET");
  if (sendsBody || !/^(?:GET|HEAD)$/i.test(method)) writer.body(objectOf(request.body));
  const [, scheme = "", user, host = "", path = "", query] =
    /^(\w+:\/\/)?([^/?#]*@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?/.exec(addressOf(request.url).trim()) ?? [];
  if (user) writer.obstacles.push("its address had a password in it, which belongs in basicAuth");
  // In `{{baseUrl}}pets`, the variable ends with the slash.
  const [, variable, rest = ""] = scheme ? [] : (/^(\{\{[^{}]+\}\})([A-Za-z].*)$/.exec(host) ?? []);
  const headers = writer.headers.size > 0 ? Object.fromEntries(writer.headers.values()) : undefined;
  return {
    base: variable ?? scheme + host,
    fields: {
      method,
      path: (rest && "/") + rest + path + (query ? `?${secrets.pairs(query)}` : ""),
      headers,
      ...writer.fields,
    },
    obstacles: writer.obstacles,
  };
}
