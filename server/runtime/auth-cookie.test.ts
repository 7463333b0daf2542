import { encode } from "next-auth/jwt";
import { expect, it } from "vitest";
import { testInstance } from "@/e2e/support/runtime";
import { authSecret, cookieName } from "./auth-cookie";
import { contextFor, shareRuntime } from "./request-context";

const actorFor = async (headers) => (await contextFor(new Headers(headers))).caller.actor;

it("takes a cookie from this site's own pages alone", async () => {
  const { runtime, workspace } = await testInstance({ ASSAY_URL: "https://assay.example.com" });
  shareRuntime(runtime);
  const { actor } = await workspace();
  const salt = cookieName(runtime.settings);
  const cookieFrom = async (secret) => `${salt}=${await encode({ token: { sub: actor.sessionId }, salt, secret })}`;
  const signedIn = { host: "assay.example.com", cookie: await cookieFrom(authSecret(runtime)) };

  for (const more of [{}, { origin: "https://assay.example.com", host: "inner:3000" }, { authorization: "Basic cA==" }])
    expect(await actorFor({ ...signedIn, ...more })).toEqual(actor);
  for (const more of [
    { origin: "https://other.example" },
    { origin: "https://blog.assay.example.com", "sec-fetch-site": "same-site" },
    { origin: "https://assay.example.com:8443" },
    { origin: "http://assay.example.com" },
    { origin: "null" },
    { authorization: "Bearer stale" },
    { cookie: await cookieFrom("another server's secret") },
    { cookie: signedIn.cookie.replace("__Host-", "") },
  ])
    expect(await actorFor({ ...signedIn, ...more }), JSON.stringify(more)).toBeUndefined();
});

it("needs no database for an anonymous request", async () => {
  shareRuntime({ settings: { url: "http://127.0.0.1:3000" } });
  for (const headers of [{}, { cookie: "theme=dark" }, { authorization: "Bearer not-a-key" }])
    expect(await actorFor(headers)).toBeUndefined();
});
