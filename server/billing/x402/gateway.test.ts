import { expect, it } from "vitest";
import { site } from "@/e2e/support/transport";
import { readSettings } from "../../runtime/settings";
import { openGateway } from "./gateway";

const USDC = "0x036CbD53842c5426634e7929541eC2318f3dCF7e";
const SETTINGS = {
  X402_FACILITATOR_URL: "http://127.0.0.1:1",
  X402_NETWORK: "eip155:84532",
  X402_ASSET: USDC.toLowerCase(),
  X402_PAY_TO: `0x${"1".repeat(40)}`,
};
const OWN_TOKEN = { X402_NETWORK: "eip155:31337", X402_ASSET_NAME: "Own", X402_ASSET_VERSION: "1" };

const open = (changes) => openGateway(readSettings({ ...SETTINGS, ...changes }).x402, 120);

it("is off unless it is set up, and reads no chain unless one is named", () => {
  expect([readSettings({}).x402, open({}).chain]).toEqual([undefined, undefined]);
});

it("asks for the price in the token's own units", () => {
  expect(open({}).termsFor(200)).toMatchObject({ amount: "200", asset: USDC, extra: { name: "USDC", version: "2" } });
  expect(open({ ...OWN_TOKEN, X402_ASSET_DECIMALS: "18" }).termsFor(200).amount).toBe("200000000000000");
});

it.each([
  [{ X402_FACILITATOR_URL: "" }, "also needs X402_FACILITATOR_URL"],
  [{ X402_FACILITATOR_URL: "http://facilitator.example" }, "X402_FACILITATOR_URL must be an https"],
  [{ X402_RPC_URL: "http://127.0.0.1.example/" }, "X402_RPC_URL must be an https"],
  [{ X402_NETWORK: "base" }, "X402_NETWORK must be"],
  [{ X402_PAY_TO: `0x${"0".repeat(40)}` }, "X402_PAY_TO must be"],
  [{ X402_PAY_TO: USDC.replace("7e", "8e") }, "checksum"],
  [{ X402_PAY_TO: USDC }, "token's own address"],
  [{ X402_ASSET_DECIMALS: "18" }, "must be 6"],
  [OWN_TOKEN, "X402_ASSET_DECIMALS"],
])("refuses %j", (changes, cause) => {
  expect(() => open(changes)).toThrow(cause);
});

it.each([401, 200])("keeps a facilitator's reply of %i, which may repeat the token, out of the log", async (status) => {
  const { url } = await site(({ headers }, response) => response.writeHead(status).end(`No: ${headers.authorization}`));
  const { facilitator, termsFor } = open({ X402_FACILITATOR_URL: url, X402_FACILITATOR_TOKEN: "hush-0123" });
  for (const ask of [facilitator.verify, facilitator.settle]) {
    const found = await ask({ x402Version: 2, accepted: termsFor(200), payload: {} });
    expect(found).toEqual({ is: "unknown", reason: expect.stringMatching(/^Facilitator [^:]+$/) });
  }
});
