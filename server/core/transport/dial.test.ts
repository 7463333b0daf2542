import { execFileSync } from "node:child_process";
import https from "node:https";
import { expect, test } from "vitest";
import { listen, openRun, site } from "@/e2e/support/transport";
import { dial } from "./dial";

const pem = execFileSync(
  "openssl",
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=api.test -keyout - -out -".split(" "),
  { stdio: ["ignore", "pipe", "ignore"] },
);
const secureSite = () => listen(https.createServer({ key: pem, cert: pem }));

test("a certificate is checked against the name, not the address", async () => {
  const { port } = await secureSite();
  const route = { addresses: ["127.0.0.1"], port, isPrivate: true };
  const open = (name) => dial(new URL(`https://${name}`), route, new AbortController().signal, { ca: pem });
  expect((await open("api.test")).destroy()).toMatchObject({ authorized: true, servername: "api.test" });
  await expect(open("other.test")).rejects.toMatchObject({ code: "ERR_TLS_CERT_ALTNAME_INVALID" });
});

test("TLS faults are named", async () => {
  const [secure, plain] = await Promise.all([secureSite(), site()]);
  const { ask } = openRun({ allow: [secure.host, plain.host] });
  expect((await ask(`https://${secure.host}`)).failure).toEqual({
    code: "tls",
    message: `${secure.host} has a self-signed TLS certificate.`,
  });
  expect((await ask(`https://${plain.host}`)).failure?.message).toContain("does not speak TLS");
});

test("only an allowed private host without TLS is plain http", async () => {
  const [secure, plain, closed] = await Promise.all([secureSite(), site(), site()]);
  const { transport } = openRun({ allow: [secure.host, plain.host] });
  const hosts = [secure.host, plain.host, closed.host, "api.test", "not a host"];
  expect(await Promise.all(hosts.map(transport.schemeFor))).toEqual(["https", "http", "https", "https", "https"]);
  expect([plain.requests, closed.sockets]).toEqual([[], []]);
});
