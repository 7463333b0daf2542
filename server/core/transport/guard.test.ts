import { describe, expect, test } from "vitest";
import { openRun, site } from "@/e2e/support/transport";
import { parseAllowList } from "./allow-list";
import { Guard } from "./guard";

// The guard only decides: nothing in this block opens a socket.
describe("deciding", () => {
  const route = (url, options = {}) => new Guard({ resolve: async () => [], ...options }).route(new URL(url));
  const resolving = (...addresses) => ({ resolve: async () => addresses });

  test.each(
    Object.entries({
      loopback:
        "127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 127.0.0.1. ①②⑦.0.0.1 [::1] [::ffff:127.0.0.1] [64:ff9b::7f00:1]",
      private: "10.0.0.1 172.31.255.255 192.168.0.1 100.64.0.1 [fc00::1] [::ffff:a00:1] [64:ff9b::10.0.0.1]",
      "link-local": "169.254.0.1 [fe80::1]",
      "cloud metadata":
        "169.254.169.254 0xa9fea9fe 100.100.100.200 168.63.129.16 [fd00:ec2::254] [::ffff:a9fe:a9fe] metadata.google.internal.",
      multicast: "224.0.0.1 [ff02::1]",
      unspecified: "0 0.0.0.0 0.1.2.3 [::]",
      reserved:
        "192.0.0.192 198.18.0.1 240.0.0.1 255.255.255.255 [::7f00:1] [::ffff:0:7f00:1] [2002:7f00:1::] [2001::1] [64:ff9b:1::1] [2001:db8::1] [fec0::1] [4000::1]",
    }).flatMap(([kind, hosts]) => hosts.split(" ").map((host) => [host, kind])),
  )("%s is refused as %s", async (host, kind) => {
    await expect(route(`http://${host}/`)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringContaining(` ${kind} address`),
    });
  });

  test.each(["8.8.8.8", "172.32.0.1", "[2606:4700::1111]", "[64:ff9b::808:808]"])("%s is public", async (host) => {
    expect(await route(`https://${host}/`)).toMatchObject({ port: 443, isPrivate: false });
  });

  test.each(["10.1.2.3", "::ffff:10.1.2.3", "fe80::1%eth0"])(
    "%s among a name's answers refuses it, unnamed",
    async (inner) => {
      await expect(route("https://api.test", resolving("8.8.8.8", inner))).rejects.toThrow(
        /^api\.test resolves to a private or reserved address, which Assay does not probe\.$/,
      );
    },
  );

  test("a CIDR opens its addresses alone", async () => {
    const options = { allow: ["10.1.0.0/16", "[fd00:1::]/32"], ...resolving("fd00:1::9", "10.2.0.1", "10.1.0.1") };
    expect((await route("http://api.test", options)).addresses).toEqual(["10.1.0.1", "fd00:1::9"]);
    await expect(route("http://10.2.0.1", options)).rejects.toMatchObject({ code: "refused" });
  });

  test("a name opens no other name, address or port", async () => {
    const options = { allow: ["API.test.:80", "[::1]:81"], ...resolving("10.0.0.1") };
    for (const url of ["http://api.test", "http://api.test.", "http://[0::1]:81"]) {
      expect((await route(url, options)).isPrivate).toBe(true);
    }
    for (const url of ["https://api.test", "http://a.api.test", "http://10.0.0.1", "http://[::1]"]) {
      await expect(route(url, options)).rejects.toMatchObject({ code: "refused" });
    }
  });

  test.each([
    "",
    "http://a.test",
    "a.test/v1",
    "*.test",
    "a:0",
    "a:70000",
    "10.0.0.0/33",
    "10/8",
    "a b",
    "[::1",
    "u@a",
  ])("the allow entry %j is named as bad", (entry) =>
    expect(() => parseAllowList(["::1", entry])).toThrow(JSON.stringify(entry)),
  );
});

describe("connecting", () => {
  test("a loopback listener sees no connection, however it is spelled", async () => {
    const { port, sockets } = await site();
    const { ask } = openRun({ resolve: async () => ["127.0.0.1"] });
    const budget = { left: 1 };
    for (const host of ["127.0.0.1", "2130706433", "[::ffff:7f00:1]", "localhost", "inner.test"]) {
      expect((await ask(`http://${host}:${port}`, { budget })).failure?.code).toBe("refused");
    }
    expect((await ask(`http://127.0.0.1:${port}`)).failure?.message).toBe(
      "127.0.0.1 is a loopback address, which Assay does not probe.",
    );
    expect(sockets).toEqual([]);
  });

  test("a redirect is checked like the first address", async () => {
    const inner = await site();
    const outer = await site((_request, response) => response.writeHead(302, { location: inner.url }).end());
    const exchange = await openRun({ allow: [outer.host] }).ask(outer.url);
    expect(exchange).toMatchObject({ failure: { code: "refused" }, redirects: [{ location: `${inner.url}/` }] });
    expect(inner.sockets).toEqual([]);
  });

  test("the address that was checked is the one connected to", async () => {
    const { port } = await site();
    const answers = [["127.0.0.1"]];
    const { ask } = openRun({ allow: ["127.0.0.1"], resolve: async () => answers.pop() ?? [] });
    expect((await ask(`http://once.test:${port}`)).response?.status).toBe(200);
  });

  test.for(["127.0.0.1", "::1"])("localhost works when only %s listens", async (address, { skip }) => {
    const { port } = await site(undefined, address).catch(() => skip("This machine has no IPv6 loopback."));
    const { ask } = openRun({ allow: [`localhost:${port}`], resolve: undefined });
    expect((await ask(`http://localhost:${port}`)).response?.status).toBe(200);
  });

  test("a bundled name reaches its listener and opens nothing else", async () => {
    const { port, url, requests } = await site();
    const { ask, transport } = openRun({ bundled: { "a.sample.test": port } });
    expect(await transport.schemeFor("a.sample.test")).toBe("http");
    expect((await ask("http://a.sample.test/x")).response?.status).toBe(200);
    for (const other of [url, `http://a.sample.test:${port}`, "https://a.sample.test"]) {
      expect((await ask(other)).failure?.code).toBe("refused");
    }
    expect(requests.map(({ headers }) => headers.host)).toEqual(["a.sample.test"]);
  });

  test("other schemes, URL credentials and unknown names each get their sentence", async () => {
    const { host, sockets } = await site();
    const { ask } = openRun({ allow: [host] });
    expect((await ask("ftp://files.test/a")).failure?.message).toContain("only http and https");
    expect((await ask("https://api.test")).failure?.message).toBe("api.test could not be found in DNS.");
    for (const url of [`http://ann:hunter2@${host}/`, `http://ann:hunter2/x@${host}/`]) {
      const exchange = await ask(url);
      expect(exchange).toMatchObject({ request: { url: `http://${host}/` }, failure: { code: "refused" } });
      expect(JSON.stringify(exchange)).not.toContain("hunter2");
    }
    expect(sockets).toEqual([]);
  });
});
