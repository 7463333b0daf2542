import { expect, test } from "vitest";
import { vaultOf } from "./vault";

const vault = vaultOf("a".repeat(32));

test("a sealed text opens only with its secret, for its owner, and unchanged", () => {
  const sealed = vault.seal("pässword", "row 1");
  expect([
    vault.open(sealed, "row 1"),
    sealed.includes("ssword"),
    sealed.equals(vault.seal("pässword", "row 1")),
  ]).toEqual(["pässword", false, false]);
  expect(() => vault.open(sealed, "row 2")).toThrow("cannot be opened");
  expect(() => vaultOf("b".repeat(32)).open(sealed, "row 1")).toThrow("cannot be opened");
  expect(() =>
    vault.open(
      sealed.map((byte, at) => (at === 14 ? byte ^ 1 : byte)),
      "row 1",
    ),
  ).toThrow("cannot be opened");
});
