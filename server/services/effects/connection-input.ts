import { z } from "zod";
import { ADAPTERS, type AdapterName, type Source } from "@/lib/effect/result";
import { badInput } from "@/lib/errors";
import { isDotted, NOT_DOTTED } from "../../core/suite/dotted-path";
import { strictObject } from "../../core/suite/strict-object";
import { SECRET_FIELDS } from "../credentials/secret-input";
import { keyInQuery } from "../monitors/addresses";
import { label } from "../monitors/fields";

const GITHUB_API = "https://api.github.com";

export const repositoryName = z
  .string()
  .trim()
  .regex(/^\w[\w-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/, "must be an owner and a name, such as acme/shop");

const path = label(200).refine(isDotted, NOT_DOTTED).optional();

export const connectionInput = strictObject({
  name: label(100).describe("Unique in the workspace."),
  adapter: z
    .enum(ADAPTERS)
    .describe("`github` reads issues, `http` any JSON collection, and `fixture` the tutorial's simulated issues."),
  url: label(2000)
    .optional()
    .describe(
      `For \`http\`: the list's address, which is all that may be read. For \`github\`: the API's root, ${GITHUB_API} unless given; on Enterprise Server, https://HOST/api/v3.`,
    ),
  secret: SECRET_FIELDS.secret
    .optional()
    .describe("A token that needs only to read. It is sent to the origin of `url` alone, and can never be read back."),
  repositories: z
    .array(repositoryName)
    .min(1)
    .max(50)
    .optional()
    .describe("For `github`: each owner/name that a contract may read."),
  header: SECRET_FIELDS.header.describe("For `http`: the header that carries the secret; a bearer token unless given."),
  itemsPath: path.describe("For `http`: the dotted path to the records; the whole reply unless given."),
  markerField: path.describe("For `http`: the dotted path, in a record, of what holds the marker."),
  idField: path.describe("For `http`: the dotted path of a record's unique id; `id` unless given."),
  nextPath: path.describe("For `http`: the dotted path of the next page's address or cursor."),
  cursorParameter: label(100)
    .optional()
    .describe("For `http`: the query parameter that takes the cursor found at `nextPath`."),
  unpaged: z
    .boolean()
    .optional()
    .describe("For `http`: the list has no pages, so a reply of exactly 10, 50 or 100 records is whole."),
});

type Given = Omit<z.output<typeof connectionInput>, "name">;

const SETTINGS: Record<AdapterName, string[]> = {
  github: ["url", "secret", "repositories"],
  http: ["url", "secret", "header", "itemsPath", "markerField", "idField", "nextPath", "cursorParameter", "unpaged"],
  fixture: [],
};

function addressOf(text: string): URL {
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw badInput("The url is not an http or https address.");
  if (url.username || url.password || keyInQuery(url.href))
    throw badInput("The url holds a key or a password, which receipts would show; give it as the secret.");
  url.hash = "";
  return url;
}

function githubRoot(text = GITHUB_API): string {
  const { origin, pathname, hostname, search } = addressOf(text);
  if (search || /^(www\.)?github\.com$/.test(hostname))
    throw badInput(`The url must be the root of GitHub's API, such as ${GITHUB_API} or https://HOST/api/v3.`);
  return origin + pathname.replace(/\/+$/, "");
}

export function sourceFrom({ adapter, ...given }: Given): Source {
  const [extra] =
    Object.entries(given).find(([name, value]) => value !== undefined && !SETTINGS[adapter].includes(name)) ?? [];
  if (extra) throw badInput(`A connection of the ${adapter} adapter has no ${extra}.`);
  if (adapter === "fixture") return { adapter };
  const { url, secret, repositories, markerField, itemsPath = "", idField = "id", ...rest } = given;
  if (adapter === "github") {
    if (!repositories) throw badInput("A github connection needs repositories: those that it may read.");
    return { adapter, url: githubRoot(url), repositories };
  }
  if (!url || !markerField) throw badInput(`An http connection needs ${url ? "markerField" : "url"}.`);
  if (rest.cursorParameter && !rest.nextPath) throw badInput("cursorParameter needs nextPath, where the cursor is.");
  if (rest.header && !secret) throw badInput("header needs a secret to carry.");
  return { adapter, url: addressOf(url).href, itemsPath, markerField, idField, ...rest };
}
