import { expect, it } from "vitest";
import { GITHUB_TOKEN } from "@/e2e/fixtures/github-issues";
import { MARKER, scanned } from "@/e2e/support/effects";
import { site } from "@/e2e/support/transport";

const order = (id, more = {}) => ({ id, status: "paid", meta: { note: `for ${MARKER}` }, ...more });
const others = (count) => Array.from({ length: count }, (_, id) => ({ id: `other-${id}`, meta: null }));

/** `answer` gives a body, or `{ status, headers, text }`, for a query. */
async function scan(answer, { expected = { status: "paid" }, query = "", ...settings } = {}) {
  const { url, requests } = await site((request, response) => {
    const given = typeof answer === "function" ? answer(new URL(request.url, url).searchParams) : answer;
    const { status = 200, headers, text, ...body } = given;
    response.writeHead(status, headers).end(text ?? JSON.stringify(body));
  });
  const source = {
    adapter: "http",
    url: `${url}/orders${query}`,
    itemsPath: "data",
    markerField: "meta.note",
    idField: "id",
  };
  return { ...(await scanned({ ...source, ...settings }, expected)), asked: requests.map((request) => request.url) };
}

it("compares fields by path, with their types", async () => {
  const data = [...others(2), order(7, { total: { cents: 500 }, tags: ["a"] })];
  const expected = { "total.cents": 500, tags: ["a"], refund: null };
  expect((await scan({ data }, { expected })).is).toBe("verified matches");
  expect(await scan({ data }, { expected: { zone: "eu", "total.cents": "500" } })).toMatchObject({
    is: "contradicted differs",
    records: [
      {
        id: "7",
        differences: [
          { field: "total.cents", seen: "500" },
          { field: "zone", seen: "nothing" },
        ],
      },
    ],
  });
});

it("keeps every digit of a long integer", async () => {
  const record = (id) => `{"id":${id},"meta":{"note":"${MARKER}"}}`;
  const options = { itemsPath: "", expected: { id: "9007199254740993" } };
  expect((await scan({ text: `[${record("9007199254740993")}]` }, options)).is).toBe("verified matches");
  expect((await scan({ text: `[${record("9007199254740992")}]` }, options)).is).toBe("contradicted differs");
  expect((await scan({ text: `[${record("9007199254740992")},${record("9007199254740993")}]` }, options)).matches).toBe(
    2,
  );
});

it("finds a key that has dots, and a long integer inside a value", async () => {
  const text = `[{"id":1,"meta":{"note":"${MARKER}"},"@odata.type":"Order","by":{"id":9007199254740993}}]`;
  const expected = { "@odata.type": "Order", by: { id: "9007199254740993" } };
  expect((await scan({ text }, { itemsPath: "", expected })).is).toBe("verified matches");
});

it("sees two records that have no id, or share one", async () => {
  expect((await scan({ data: [order(undefined), order(undefined)] })).is).toBe("contradicted several");
  expect((await scan({ data: [order(1, { at: 1 }), order(1, { at: 2 })] })).is).toBe("contradicted several");
  expect((await scan({ data: [order(undefined)], next: "?page=2" })).is).toBe("indeterminate unreadable");
});

it("does not take unlike records on two pages for one because they share an id", async () => {
  const pages = (query) =>
    query.has("page") ? { data: [order(1, { at: 2 })] } : { data: [order(1)], next: "?page=2" };
  expect((await scan(pages)).is).toBe("indeterminate shifting");
});

it("keeps a filter whose name only looks like paging", async () => {
  const reply = { data: [order(1)], next: "?page_id=b&page=2" };
  expect(await scan(reply, { query: "?page_id=a" })).toMatchObject({ reason: "out-of-scope", scan: { requests: 1 } });
});

it("sees no further page in what only looks like a sign of one", async () => {
  const reply = { data: [order(1)], about: { toString: 1 }, headers: { "x-nextjs-cache": "MISS" } };
  expect((await scan(reply)).is).toBe("verified matches");
});

it("does not contradict by a field that was masked", async () => {
  const reply = { data: [order(1, { key: GITHUB_TOKEN })] };
  expect((await scan(reply, { expected: { key: "any" } })).is).toBe("indeterminate masked");
});

it.each([
  { has_more: true },
  { has_more: 1 },
  { headers: { "x-has-more": "True" } },
  { incomplete_results: true },
  { timed_out: true },
  { next: 1 },
  { meta: { next_cursor: "abc" } },
  { nextPageToken: "abc" },
  { pageInfo: { hasNextPage: true, endCursor: "abc" } },
  { response_metadata: { next_cursor: "abc" } },
  { paging: { next: { after: "7" } } },
  { offset: "itrXYZ/rec1" },
  { next_page: 2 },
  { total: 2 },
  { count: 2 },
  { "@odata.count": 2 },
  { page: 1, total_pages: 2 },
  { number: 0, last: false },
  { IsTruncated: true },
  { limit: 1 },
  { status: 206 },
  { headers: { "x-total-count": "2" } },
  { headers: { "x-wp-totalpages": "2" } },
  { headers: { "x-next-page": "2" } },
  { headers: { "content-range": "0-0/2" } },
  { headers: { link: '</orders>; rel="next"' } },
])("does not verify a list that goes on by %j", async (more) => {
  expect(await scan({ data: [order(1)], ...more })).toMatchObject({ is: "indeterminate more-pages", matches: 1 });
});

it.each([{ has_more: false }, { has_more: 0, errors: [] }, { next: null }, { total: 50 }, { page: 1, total_pages: 1 }])(
  "verifies a full page that ends by %j",
  async (end) => expect((await scan({ data: [order(1), ...others(49)], ...end })).is).toBe("verified matches"),
);

it("doubts a full page that says nothing, unless the list has no pages", async () => {
  const reply = { data: [order(1), ...others(49)] };
  expect((await scan(reply)).is).toBe("indeterminate more-pages");
  expect((await scan({ ...reply, timed_out: false })).is).toBe("indeterminate more-pages");
  expect((await scan(reply, { unpaged: true })).is).toBe("verified matches");
  expect((await scan({ ...reply, has_more: true }, { unpaged: true })).is).toBe("indeterminate more-pages");
});

it.each([
  [{ headers: { link: '</orders?after=1>; rel="next"' } }, {}],
  [{ links: { next: { href: "/orders?after=1" } } }, {}],
  [{ links: [{ rel: "next", href: "?after=1" }] }, {}],
  [
    { total: 2, last_id: 1 },
    { nextPath: "last_id", cursorParameter: "after" },
  ],
  [
    { has_more: true, last_id: 1 },
    { nextPath: "last_id", cursorParameter: "after" },
  ],
])("follows %j, keeping the list's filter", async (more, settings) => {
  const pages = (last) => (query) =>
    query.has("after") ? { data: [last], has_more: false, last_id: 2 } : { data: [order(1)], ...more };
  const options = { ...settings, query: "?shop=a" };
  const { is, asked } = await scan(pages({ id: 2 }), options);
  expect([is, asked.length, asked.every((url) => url.includes("shop=a"))]).toEqual(["verified matches", 4, true]);
  expect((await scan(pages(order(2)), options)).is).toBe("contradicted several");
});

it("finds a duplicate that slid past when a record moved to the end", async () => {
  const records = [{ id: "a" }, order(1), order(2), { id: "b" }];
  let moved = false;
  const { is } = await scan((query) => {
    if (!query.has("page")) return { data: records.slice(0, 2), next: "?page=2" };
    if (!moved) records.push(records.shift());
    moved = true;
    return { data: records.slice(2), next: null };
  });
  expect(is).toBe("contradicted several");
});

it.each([
  { data: [order(1)], next: "/payroll?page=2" },
  { data: [order(1)], next: "?shop=b&page=2" },
  { status: 302, headers: { location: "/orders/../payroll" } },
  { status: 302, headers: { location: "/orders?shop=b" } },
])("stays in its scope against %j", async (reply) => {
  expect(await scan(reply, { query: "?shop=a" })).toMatchObject({ reason: "out-of-scope", asked: ["/orders?shop=a"] });
});

it.each([
  [{ text: "<html>Sign in</html>" }, "unreadable"],
  [{ orders: [order(1)] }, "unreadable"],
  [{ data: [order(1)], errors: [{ message: "A shard is down" }] }, "unreadable"],
  [{ data: [order(1), order(1)] }, "unreadable"],
  [{ status: 403 }, "refused"],
  [{ status: 500 }, "unreachable"],
])("cannot tell from %j", async (reply, reason) => {
  expect(await scan(reply)).toMatchObject({ is: `indeterminate ${reason}`, scan: { complete: false } });
});
