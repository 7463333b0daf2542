import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gitHubForTest, MARKER, scanned } from "@/e2e/support/effects";
import { site } from "@/e2e/support/transport";

const EXPECTED = { title: "Refund", required_labels: ["billing"] };
const HOUR = 3_600_000;

async function setUp(options = {}) {
  const github = await gitHubForTest(options);
  const shop = github.repository("acme/shop");
  const source = { adapter: "github", url: github.api, repositories: ["acme/shop"] };
  return {
    github,
    shop,
    write: (more = {}) => shop.add({ title: "Refund", labels: ["billing"], body: `Text\r\n${MARKER}`, ...more }),
    others: (count, more = {}) => Array.from({ length: count }, () => shop.add(more)),
    scan: (expected = EXPECTED, token = undefined) => scanned(source, expected, token),
    onPage: (page, act) => {
      github.before = (url) => void (url.searchParams.get("page") === String(page) && act());
    },
  };
}

describe("what counts as the record", () => {
  it.each(["", "/api/v3"])(
    "finds a closed issue among null bodies, with labels in any case, under %j",
    async (root) => {
      const { write, others, scan } = await setUp({ root });
      others(3);
      expect((await scan()).is).toBe("indeterminate none-found");
      write({ state: "closed", labels: ["Urgent", "BILLING"] });
      expect(await scan()).toMatchObject({ is: "verified matches", records: [{ id: "#4" }], scan: { requests: 1 } });
    },
  );

  it("names each field that differs", async () => {
    const { write, scan } = await setUp();
    write({ title: "refund", labels: ["bug"], state: "closed" });
    const { is, records } = await scan({ ...EXPECTED, state: "open" });
    expect(is).toBe("contradicted differs");
    expect(records[0].differences).toEqual([
      { field: "title", expected: '"Refund"', seen: '"refund"' },
      { field: "required_labels", expected: '["billing"]', seen: '["bug"]' },
      { field: "state", expected: '"open"', seen: '"closed"' },
    ]);
  });

  it("counts neither a pull request nor a marker that only starts alike", async () => {
    const { write, scan } = await setUp();
    write({ pull: true });
    write({ body: MARKER.replace("-effect", "0-effect") });
    write({ body: MARKER.slice(0, -8) });
    expect((await scan()).is).toBe("indeterminate none-found");
    write();
    expect((await scan()).is).toBe("verified matches");
  });

  it.each(["Refund", "About that refund"])("never takes a quotation titled %j for the write", async (title) => {
    const { write, scan } = await setUp();
    write({ title, body: `As it said:\r\n> Text\r\n> ${MARKER}\r\nWhy?` });
    expect((await scan()).is).toBe("indeterminate only-quoted");
    write();
    expect(await scan()).toMatchObject({ is: "contradicted several", records: [{ quoted: false }, { quoted: true }] });
  });
});

describe("bounds", () => {
  it("verifies in a repository of 50,000 issues with one request, an old issue that was edited too", async () => {
    const { write, others, scan } = await setUp();
    write({ ageMs: 9000 * HOUR, updatedAt: Date.now() });
    others(50_000, { ageMs: 48 * HOUR });
    const { is, scan: made } = await scan();
    expect([is, made.requests]).toEqual(["verified matches", 1]);
    expect(made.bounds).toContain(made.since);
  });

  it.each([-30 * HOUR, -HOUR, -240_000, 5 * HOUR])(
    "sees both writes when GitHub's clock is off by %i ms",
    async (ms) => {
      const { github, write, scan } = await setUp();
      github.skewMs = ms;
      write({ ageMs: 59_000 });
      write();
      expect((await scan()).is).toBe("contradicted several");
    },
  );

  it("sets no bound when the other clock is unknown", async () => {
    const { github, scan } = await setUp();
    github.before = () => ({ status: 200, headers: { date: "" }, body: [] });
    expect((await scan()).scan).toMatchObject({ since: null, complete: true });
    expect(github.requests.at(-1).url.searchParams.has("since")).toBe(false);
  });

  it("cut short, cannot verify one match but is contradicted by two", async () => {
    const { write, others, scan } = await setUp();
    others(3000);
    write();
    expect(await scan()).toMatchObject({ is: "indeterminate cut-short", matches: 1 });
    write();
    expect(await scan()).toMatchObject({ is: "contradicted several", scan: { complete: false } });
  });
});

describe("pages that shift", () => {
  it("takes a record that is seen twice for one", async () => {
    const { write, others, scan, onPage } = await setUp();
    others(20);
    write();
    others(99);
    onPage(2, () => others(1));
    expect(await scan()).toMatchObject({ is: "verified matches", scan: { requests: 4 } });
  });

  it("finds a duplicate that slid past", async () => {
    const { shop, write, others, scan, onPage } = await setUp();
    write();
    others(5);
    write();
    const newer = others(100).slice(0, 1);
    onPage(2, () => newer.length > 0 && shop.remove(newer.pop()));
    expect((await scan()).is).toBe("contradicted several");
  });

  it("does not verify while records keep leaving", async () => {
    const { shop, write, others, scan, onPage } = await setUp();
    write();
    const newer = others(150);
    onPage(2, () => shop.remove(newer.pop()));
    expect((await scan()).is).toBe("indeterminate shifting");
  });

  it("never verifies a duplicate, whatever comes and goes between requests", async () => {
    const { github, shop, write, others, scan } = await setUp();
    const change = fc.record({ add: fc.nat(2), remove: fc.array(fc.nat(), { maxLength: 2 }) });
    const story = fc.tuple(fc.integer({ min: 97, max: 103 }), fc.array(change, { minLength: 2, maxLength: 7 }));
    const neverVerified = fc.asyncProperty(story, async ([newer, changes]) => {
      shop.issues.length = 0;
      write();
      others(6);
      write();
      const crowd = others(newer);
      const left = [...changes];
      github.before = () => {
        const { add = 0, remove = [] } = left.pop() ?? {};
        for (const place of remove) shop.remove(crowd.splice(place % crowd.length, 1)[0]);
        crowd.push(...others(add));
      };
      expect((await scan()).verdict).not.toBe("verified");
    });
    await fc.assert(neverVerified, { seed: 7, numRuns: 15 });
  });
});

describe("refusals and scope", () => {
  it.each([
    ["primary", 403, 600],
    ["primary", 429, 600],
    ["secondary", 403, 45],
    ["secondary", 429, 45],
  ])("reads the %s rate limit in a %i, on a later page too", async (limit, limitStatus, seconds) => {
    const { github, write, others, scan, onPage } = await setUp();
    others(150);
    write();
    onPage(2, () => Object.assign(github, { limit, limitStatus }));
    const { is, retryAfterSeconds } = await scan();
    expect(is).toBe("indeterminate rate-limited");
    expect(retryAfterSeconds).toBeCloseTo(seconds, -1);
  });

  it("says what a 404 may mean, and tells a bad token from a rate limit", async () => {
    const { shop, scan } = await setUp();
    expect((await scan(EXPECTED, "a-wrong-token")).is).toBe("indeterminate refused");
    shop.name = "acme/hidden";
    expect(await scan()).toMatchObject({ is: "indeterminate refused", summary: expect.stringContaining("private") });
  });

  it("follows a rename through every page", async () => {
    const { shop, write, others, scan } = await setUp();
    write({ state: "closed" });
    others(120);
    shop.rename("acme/store");
    expect(await scan()).toMatchObject({
      verdict: "verified",
      records: [{ url: expect.stringContaining("acme/store") }],
    });
  });

  it("leaves its scope by no redirect and no link", async () => {
    const { github, scan } = await setUp();
    const elsewhere = await site();
    const payroll = github.repository("acme/payroll");
    payroll.add({ title: "Refund", labels: ["billing"], body: MARKER });
    const first = (reply) => (url) => (url.searchParams.has("page") ? undefined : { body: [], ...reply });
    for (const to of [
      `${github.api}/repos/acme/payroll/issues`,
      `${elsewhere.url}/repos/acme/shop/issues`,
      `${github.api}/user`,
    ]) {
      for (const reply of [
        { status: 301, headers: { location: to } },
        { status: 200, headers: { link: `<${to}?page=1>; rel="next"` } },
      ]) {
        github.before = first(reply);
        expect((await scan()).is).toBe("indeterminate out-of-scope");
      }
    }
    const link = `<${github.api}/repositories/${payroll.id}/issues?page=1>; rel="next"`;
    github.before = first({ status: 200, headers: { link } });
    expect((await scan()).is).toBe("indeterminate none-found");
    expect(new Set(github.requests.map(({ url }) => url.pathname))).toEqual(new Set(["/repos/acme/shop/issues"]));
    expect(elsewhere.sockets).toEqual([]);
  });
});
