import { expect, it, vi } from "vitest";
import { accountsInstance, allRows } from "@/e2e/support/accounts";
import { startSession } from "./sessions";
import { signInWithGitHub } from "./sign-in";
import { countingGuess } from "./throttle";

const hashing = vi.hoisted(() => ({ costs: [] }));
vi.mock("node:crypto", async (original) => {
  const crypto = await original();
  const scrypt = (...args) => hashing.costs.push(args[3]) && crypto.scrypt(...args);
  return { ...crypto, scrypt };
});

const ADA = "ada@example.com";
const PASSWORD = "caf\u00e9 at half past nine";
const DEVICE = { address: "192.0.2.1", agent: "" };

it("signs in however the address and the password's accents are typed, and stores no password", async () => {
  const { signUp, signIn, call, runtime } = await accountsInstance();
  await signUp(" Ada@Example.com ", PASSWORD);
  const browser = await signIn("ADA@example.com", PASSWORD.normalize("NFD"));
  expect(await browser.call("getAccount")).toMatchObject({
    email: ADA,
    confirmed: false,
    workspace: { role: "owner" },
  });
  expect(JSON.stringify(await allRows(runtime))).not.toContain("half past");
  await expect(call("signUp", { email: ADA, password: PASSWORD })).rejects.toMatchObject({ code: "conflict" });
  await expect(call("signUp", { email: "b@example.com", password: "short" })).rejects.toThrow("at least 10");
});

it("does the same work for a wrong password, an unknown address and an account with no password", async () => {
  const { call, signIn, person } = await accountsInstance();
  await call("signUp", { email: ADA, password: PASSWORD });
  const [cost] = hashing.costs.slice(-1);
  for (const email of [ADA, "nobody@example.com", (await person()).email]) {
    hashing.costs.length = 0;
    expect(await signIn(email, "not the password")).toBeUndefined();
    expect(hashing.costs).toEqual([cost]);
  }
});

it("throttles guesses, and lets no stranger keep the owner out", async () => {
  const { runtime, person } = await accountsInstance();
  const { email } = await person();
  const admitted = async (count, from, right = false, at = () => email) => {
    const guesses = Array.from({ length: count }, (_, n) =>
      countingGuess(runtime.db, at(n), from(n), async () => right),
    );
    return (await Promise.allSettled(guesses)).filter(({ status }) => status === "fulfilled").length;
  };
  expect(await admitted(25, () => "198.51.100.1")).toBe(5);
  expect(await admitted(1, () => "198.51.100.2", true)).toBe(1);
  expect(await admitted(25, (n) => `203.0.113.${n}`)).toBe(15);
  for (let n = 0; n < 7; n++) expect(await admitted(1, () => DEVICE.address, true)).toBe(1);
  expect(
    await admitted(
      35,
      () => "198.51.100.3",
      false,
      (n) => `${n}@example.com`,
    ),
  ).toBe(30);
});

it("ends sign-ins that are revoked, outlived, or older than a change of password", async () => {
  const { signUp, signIn, browser, runtime, passMinutes } = await accountsInstance();
  const first = await signUp(ADA, PASSWORD);
  const { userId } = await first.actor();
  const another = async () => browser(await startSession(runtime.db, userId, DEVICE, runtime.now()));
  const [second, third] = [await another(), await another()];
  await first.call("revokeSessions", { sessionId: second.sessionId });
  expect(await second.actor()).toBeUndefined();
  expect(await third.call("listSessions")).toHaveLength(2);
  await first.call("revokeSessions");
  expect(await third.actor()).toBeUndefined();

  const fourth = await another();
  const password = "another long password";
  await expect(first.call("changePassword", { present: "wrong", password })).rejects.toThrow("present password");
  await first.call("changePassword", { present: PASSWORD, password });
  expect(await fourth.actor()).toBeUndefined();
  expect(await first.call("listSessions")).toMatchObject([{ current: true }]);
  expect(await signIn(ADA, PASSWORD)).toBeUndefined();
  passMinutes(30 * 24 * 60);
  expect(await first.actor()).toBeUndefined();
});

it("joins GitHub to an account only when both have proved the address", async () => {
  const { call, person, browser, runtime } = await accountsInstance();
  const gitHub = (id, verifiedEmail) => signInWithGitHub(runtime, { id, verifiedEmail }, DEVICE);
  const emailOf = async ({ sessionId }) => (await browser(sessionId).call("getAccount")).email;
  await call("signUp", { email: ADA, password: PASSWORD });
  expect(await gitHub("1", ADA)).toEqual({ refusal: "github-unconfirmed" });
  expect(await gitHub("1", null)).toEqual({ refusal: "github-unverified" });

  const { email } = await person();
  expect(await emailOf(await gitHub("2", email.toUpperCase()))).toBe(email);
  expect(await emailOf(await gitHub("2", ADA))).toBe(email);
  expect(await gitHub("3", email)).toEqual({ refusal: "github-taken" });

  expect(await emailOf(await gitHub("4", "new@example.com"))).toBe("new@example.com");
  await expect(call("signUp", { email: "new@example.com", password: PASSWORD })).rejects.toThrow("already");
});
