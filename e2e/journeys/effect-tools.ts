import { expect } from "@playwright/test";

export async function useEffectTools({ call }) {
  const { id: connectionId } = await call("create_connection", { name: "Tutorial", adapter: "fixture" });
  expect((await call("list_connections")).items).toMatchObject([{ id: connectionId }]);
  const { id, marker } = await call("register_contract", {
    connection_id: connectionId,
    correlation_key: "refund-1042",
    expected: { title: "Refund" },
    idempotency_key: "register",
  });
  await call("simulate_fixture_write", { connectionId, title: "Refund", body: marker, loseReply: true });
  const verification = await call("verify_effect", { id, idempotency_key: "first" });
  expect(await call("get_verification", { id: verification.id })).toEqual(verification);
  expect((await call("list_contracts")).items).toMatchObject([{ id, verdict: "verified" }]);
  await call("delete_connection", { connectionId });
}
