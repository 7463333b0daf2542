import { z } from "zod";
import { Problem } from "@/lib/errors";

/** What these services say decides who has paid, so it must not cross a network in the clear. */
const service = z
  .string()
  .refine(
    (text) => URL.canParse(text) && /^(https:\/\/[^/@]+|http:\/\/(127\.0\.0\.1|localhost)(:\d+)?)(\/|$)/.test(text),
    "must be an https address with no user name, or an http one at 127.0.0.1 or localhost",
  );
const address = z
  .string()
  .regex(/^0x(?!0{40})[0-9a-fA-F]{40}$/, "must be an address of 0x and 40 hex digits, not all 0");

export const X402_VARIABLES = z
  .object({
    X402_FACILITATOR_URL: service,
    X402_NETWORK: z.string().regex(/^eip155:[1-9]\d{0,14}$/, "must be eip155: and a chain's id, such as eip155:8453"),
    X402_ASSET: address,
    X402_PAY_TO: address,
    X402_ASSET_NAME: z.string(),
    X402_ASSET_VERSION: z.string(),
    X402_ASSET_DECIMALS: z.string().regex(/^([6-9]|[12]\d)$/, "must be a whole number from 6 to 29"),
    X402_FACILITATOR_TOKEN: z.string().regex(/^[!-~]+$/, "must be printable ASCII with no spaces"),
    X402_RPC_URL: service,
  })
  .partial();

const REQUIRED = ["X402_FACILITATOR_URL", "X402_NETWORK", "X402_ASSET", "X402_PAY_TO"] as const;

/** Undefined when x402 is off. */
export function x402Settings(env: z.output<typeof X402_VARIABLES>) {
  const { X402_FACILITATOR_URL: facilitatorUrl, X402_NETWORK: network, X402_ASSET: asset, X402_PAY_TO: payTo } = env;
  if (!(facilitatorUrl && network && asset && payTo)) {
    if (!Object.keys(env).some((name) => name in X402_VARIABLES.shape)) return undefined;
    const missing = REQUIRED.filter((name) => !env[name]).join(", ");
    throw new Problem("bad-input", `x402 also needs ${missing}; leave out every X402_ setting to turn it off.`);
  }
  return {
    facilitatorUrl,
    facilitatorToken: env.X402_FACILITATOR_TOKEN,
    rpcUrl: env.X402_RPC_URL,
    network: network as `eip155:${string}`,
    asset,
    payTo,
    name: env.X402_ASSET_NAME,
    version: env.X402_ASSET_VERSION,
    decimals: env.X402_ASSET_DECIMALS === undefined ? undefined : Number(env.X402_ASSET_DECIMALS),
  };
}

export type X402Settings = NonNullable<ReturnType<typeof x402Settings>>;
