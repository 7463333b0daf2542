import { z } from "zod";
import { badInput, Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import { sendableHeaders } from "../../core/transport/headers";
import type { Runtime } from "../../runtime/runtime";
import { keyInQuery } from "../monitors/addresses";
import { label } from "../monitors/fields";
import { address } from "../monitors/kinds/address";
import { lookUp } from "../monitors/reach";
import { isMaskable } from "./maskable";
import { type CredentialSettings, sealOf } from "./rows";

/** Always given together, so that no stored secret can be turned towards another address. */
export const SECRET_FIELDS = {
  origin: address.describe("The one origin that it may be sent to, such as https://api.example.com."),
  type: z
    .enum(["header", "bearer", "oauth", "secret"])
    .describe(
      "`header` is any header, `bearer` a token, `oauth` the client credentials grant, and `secret` a value that suites read as {{env.NAME}}.",
    ),
  secret: z
    .string()
    .trim()
    .min(1, "is empty")
    .max(8192)
    .regex(/^[ -~]*$/, "holds a line break or another character that HTTP cannot send")
    .describe("The header's value, the token, the client secret, or the secret itself. It can never be read back."),
  header: z
    .string()
    .trim()
    .regex(/^[\w-]{1,100}$/, "is not a header's name")
    .optional()
    .describe("For `header`: its name, such as X-API-Key."),
  tokenUrl: address.optional().describe("For `oauth`: the provider's token endpoint."),
  clientId: label(500).optional().describe("For `oauth`: the client's id."),
  scope: label(2000).optional().describe("For `oauth`: the scopes to ask for, with spaces between."),
  audience: label(500).optional().describe("For `oauth`: the audience, where the provider wants one."),
  clientAuthentication: z
    .enum(["basic", "body"])
    .optional()
    .describe("For `oauth`: whether the id and secret go in a Basic header, as they do unless given, or in the body."),
};

type Given = z.output<z.ZodObject<typeof SECRET_FIELDS>>;
type Setting = keyof CredentialSettings;

const SETTINGS: Record<Given["type"], { needed: Setting[]; optional: Setting[] }> = {
  header: { needed: ["header"], optional: [] },
  bearer: { needed: [], optional: [] },
  secret: { needed: [], optional: [] },
  oauth: { needed: ["tokenUrl", "clientId"], optional: ["scope", "audience", "clientAuthentication"] },
};

/** A shorter one would be found in replies by chance, and could be guessed through an echo. */
const MIN_SECRET_LENGTH = 8;

function checkSettings(type: Given["type"], settings: CredentialSettings): void {
  const { needed, optional } = SETTINGS[type];
  const missing = needed.find((name) => settings[name] === undefined);
  if (missing) throw badInput(`A credential of type ${type} needs ${missing}.`);
  const extra = (Object.keys(settings) as Setting[]).find(
    (name) => settings[name] !== undefined && !needed.includes(name) && !optional.includes(name),
  );
  if (extra) throw badInput(`A credential of type ${type} has no ${extra}.`);
  if (settings.tokenUrl && keyInQuery(settings.tokenUrl))
    throw badInput("The token address has a key in its query, where anyone in the workspace could read it.");
}

export function checkHeader(header: string, value: string): void {
  if (/^host$/i.test(header) || Object.keys(sendableHeaders({ [header]: value })).length === 0)
    throw badInput(`The ${header} header describes the connection, so it cannot hold a credential.`);
  if (isMaskable(header, value)) return;
  throw badInput(
    `That ${header} value is too short or too ordinary to be kept out of evidence if the API repeats it; what is no secret belongs in the monitor's headers.`,
  );
}

function checkSecret(value: string): void {
  if (value.length >= MIN_SECRET_LENGTH) return;
  throw badInput(
    `A secret needs ${MIN_SECRET_LENGTH} characters to be kept out of evidence; what is no secret belongs in a variable.`,
  );
}

/** The columns of a credential, with its secret sealed and no token. */
export async function sealedColumns({ transport, vault, now }: Runtime, id: string, given: Given) {
  const { origin: typed, type, secret: pasted, ...settings } = given;
  checkSettings(type, settings);
  // People paste a token with the word before it.
  const secret = type === "bearer" ? pasted.replace(/^bearer +/i, "") : pasted;
  if (type === "secret") checkSecret(secret);
  else if (type !== "oauth") checkHeader(settings.header ?? "Authorization", secret);

  const addresses = [typed, settings.tokenUrl ?? typed];
  const reach = await lookUp(transport, addresses);
  const refusal = addresses.map((each) => reach(each).refusal).find(Boolean);
  if (refusal) throw new Problem("refused-address", refusal);
  const whole = async (text: string) => {
    const { scheme, host } = parseTarget(text);
    return scheme ? text : `${await transport.schemeFor(host)}://${text}`;
  };
  const { scheme, host } = parseTarget(await whole(typed));
  const tokenUrl = settings.tokenUrl && (await whole(settings.tokenUrl));
  const place = { id, origin: `${scheme}://${host}`, settings: JSON.stringify({ ...settings, tokenUrl }) };
  return {
    ...place,
    type,
    secret: vault.seal(secret, sealOf(place)),
    token: null,
    token_fetched_at: null,
    token_stale_at: null,
    token_claimed_until: null,
    updated_at: now(),
  };
}
