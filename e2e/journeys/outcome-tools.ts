import { expect } from "@playwright/test";
import { startProviders } from "../fixtures/providers";

/** An agent's calls of the outcome tools. Its server must be allowed all of loopback. */
export async function useOutcomeTools({ call }) {
  const { providers, close } = await startProviders(["12.4", "12.45", "12.5", '"12.4"', "99"]);
  const [own, ...others] = providers;
  const credential = { name: "carrier", origin: new URL(own.url).origin, type: "bearer", secret: "token-0123456789" };
  const { id: credentialId } = await call("create_credential", credential);
  const { id: providerId } = await call("create_private_provider", { ...own, credential: "carrier" });
  expect((await call("list_private_providers")).items).toHaveLength(1);

  const request = {
    providers: [
      { name: own.name },
      ...others.map((each) => ({ ...each, expected_schema: { type: "number" }, price_usd: 0.004 })),
    ],
  };
  expect((await call("resolve_verified_outcome", request)).verdict).toBe("UNVERIFIED");
  const verified = await call("resolve_verified_outcome", {
    ...request,
    constraints: { numeric_tolerance_percent: 1 },
  });
  expect(verified).toMatchObject({ verdict: "VERIFIED", agreement: { providers: ["a", "b", "c"] } });
  expect((await call("verify_receipt", { receiptId: verified.receiptId })).verified).toBe(true);
  await call("delete_private_provider", { providerId });
  await call("delete_credential", { credentialId });
  close();
}
