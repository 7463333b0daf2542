import { expect, test } from "vitest";
import { refusal } from "@/e2e/support/monitors";
import { hosting, step } from "@/e2e/support/suites";
import { site } from "@/e2e/support/transport";

const TAIL = "Zq81LmXw07Rt";
const SECRET = `ab_live_"&/+ ${TAIL}`;
const T = "{{env.TOKEN}}";
const on = (path, tests) => ({ paths: [{ path, ...tests }] });

test("a secret reaches its origin from every place, and is in no receipt", async () => {
  const { verify, addSecret, seen, wholeReceipt, call } = await hosting();
  await addSecret("TOKEN", SECRET);
  const { passed, failures, receiptId } = await verify([
    step("header", "/", { headers: { "X-Thing": `Key ${T}` }, expect: on("headers.x-thing", { equals: `Key ${T}` }) }),
    step("query", "/away", { query: { q: T } }),
    step("json", "/", { method: "POST", body: { a: T }, capture: { sent: "body" } }),
    step("form", "/", { method: "POST", form: { a: T } }),
    step("basic", "/", { basicAuth: { user: "ada", password: T } }),
  ]);
  expect([failures, passed]).toEqual([[], true]);
  const [header, query, , json, form, basic] = seen;
  expect([
    header.headers["x-thing"].slice(4),
    new URLSearchParams(query.url.split("?")[1]).get("q"),
    JSON.parse(json.body).a,
    new URLSearchParams(form.body).get("a"),
    atob(basic.headers.authorization.slice(6)).slice(4),
  ]).toEqual(Array(5).fill(SECRET));
  const whole = await wholeReceipt(receiptId);
  expect(whole).toContain("[secret:TOKEN]");
  for (const text of [TAIL, btoa(`ada:${SECRET}`), "s3cret"]) expect(whole).not.toContain(text);
  expect((await call("verifyReceipt", { receiptId })).verified).toBe(true);
});

test("a suite gets no secret of another origin, another workspace or the server's process", async () => {
  const { verify, addSecret, seen, instance, api, call } = await hosting();
  const elsewhere = await site();
  await addSecret("TOKEN", SECRET);
  await call("createCredential", { name: "BEARER", type: "bearer", origin: api.url, secret: "bearer-0123456789" });
  await (await instance.workspace()).call("createCredential", {
    name: "THEIRS",
    type: "secret",
    origin: api.url,
    secret: SECRET,
  });
  const reading = (name) => step(name, "/", { query: { q: `{{env.${name}}}` } });

  const aimed = await verify([reading("TOKEN")], { target: elsewhere.url });
  expect(aimed.notes).toEqual([expect.stringContaining(`no secret named TOKEN for ${elsewhere.url}`)]);
  const { failures } = await verify([
    ...["PATH", "NODE_ENV", "THEIRS", "BEARER"].map(reading),
    step("leaving", `${elsewhere.url}/${T}`),
    step("proxied", "/", { headers: { Host: "other.example", "X-Thing": T } }),
  ]);
  expect(failures.map(({ cause }) => cause)).toEqual(Array(6).fill("unsent"));
  expect([seen, elsewhere.sockets]).toEqual([[], []]);
  await expect(verify([step("a", "/")], { credential: "TOKEN" })).rejects.toMatchObject(
    refusal("bad-input", /only a suite can read/),
  );
  await expect(verify([step("a", "/")], { credential: "BEARER", target: elsewhere.url })).rejects.toMatchObject({
    code: "forbidden",
  });
});

test("an echo gives no piece of a secret or a credential to an expectation or to the receipt", async () => {
  const { verify, addSecret, wholeReceipt, call, api, wait } = await hosting();
  const padding = "p".repeat(40);
  await addSecret("TOKEN", `ab_live_${TAIL}`);
  wait(1);
  await addSecret("OVERLAPPING", `${padding}a`);
  await addSecret("HOLDING", `ab_live_${TAIL}:${TAIL}`);
  const thing = { headers: { "X-Thing": T } };
  const failing = { expect: { status: 201 } };
  const secrets = await verify([
    step("prefix", "/", { ...thing, expect: on("headers.x-thing", { matches: "^ab_" }) }),
    step("length", "/", { ...thing, expect: on("headers.x-thing", { length: 20 }) }),
    step("class", "/Z", { expect: on("url", { matches: `^/[${T}]$` }) }),
    step("basic", "/", {
      basicAuth: { user: "ad", password: T },
      expect: on("headers.authorization", { matches: btoa("ad:ab_liv") }),
    }),
    step("method", "/", { method: T }),
    step("escape", "/", { method: "POST", headers: { "Content-Type": "text/plain" }, body: `a=%${T}` }),
    step("own header", `/away?q=${padding}${T}`, { headers: { "X-Api-Key": `${padding}a` }, ...failing }),
    step("own secret", `/?q=${padding}${T}&r={{env.OVERLAPPING}}&s={{env.HOLDING}}`, failing),
  ]);
  expect(secrets.counts).toEqual({ pass: 0, fail: 8, skipped: 0 });

  const key = { name: "key", type: "header", header: "X-Key", origin: api.url, secret: `k_${TAIL}` };
  await call("createCredential", key);
  const credential = await verify(
    [
      step("prefix", "/", { expect: on("headers.x-key", { matches: "^k_" }) }),
      step("own header", "/", { headers: { "X-Api-Key": '"x-key":"k_' }, ...failing }),
    ],
    { credential: "key" },
  );
  expect(credential.counts.fail).toBe(2);
  for (const { receiptId } of [secrets, credential])
    expect((await wholeReceipt(receiptId)).toLowerCase()).not.toContain(TAIL.toLowerCase());
  await expect(verify([step("a", "/", thing)], { credential: "key" })).rejects.toMatchObject(
    refusal("bad-input", /cannot also be given a credential/),
  );
});

test("a secret needs a name that a suite can spell, and a value that can be masked", async () => {
  const { addSecret } = await hosting();
  await expect(addSecret("my token", SECRET)).rejects.toMatchObject(refusal("bad-input", /as in API_TOKEN/));
  await expect(addSecret("PIN", "1234")).rejects.toMatchObject(refusal("bad-input", /8 characters/));
});
