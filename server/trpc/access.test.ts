import { encode } from "next-auth/jwt";
import { expect, it } from "vitest";
import { accessTable, OPEN_TO_ALL } from "@/e2e/fixtures/access-table";
import { accountsInstance, allRows } from "@/e2e/support/accounts";
import { furnishedWorkspace, MARK } from "@/e2e/support/furnished-workspace";
import { authSecret, cookieName } from "../runtime/auth-cookie";
import { contextFor, shareRuntime } from "../runtime/request-context";
import { USE_CASES, useCasesByName } from "../services/use-cases";
import { handleTrpc } from "./handler";

/** For each level: who in the workspace is refused, and the least of those who are not. */
const LEVELS = {
  private: { refused: [], least: "read" },
  read: { refused: [], least: "read" },
  full: { refused: ["read"], least: "full" },
  person: { refused: ["read", "full"], least: "member" },
  owner: { refused: ["read", "full", "member"], least: "owner" },
};

/** As a request makes it: the caller is known only by its headers. */
async function send(name, input, credentials) {
  const [url, json] = [`http://127.0.0.1/api/trpc/${name}`, JSON.stringify(input)];
  const headers = { ...credentials, "content-type": "application/json" };
  const request =
    useCasesByName[name].effect === "reads"
      ? new Request(`${url}?${new URLSearchParams({ input: json })}`, { headers })
      : new Request(url, { method: "POST", headers, body: json });
  const text = await (await handleTrpc(request, await contextFor(request.headers))).text();
  const { error } = JSON.parse(text);
  return { text, refusal: error && (error.data.problem ?? error.message) };
}

it("refuses every use case to those who may not call it, and changes nothing", { timeout: 120_000 }, async () => {
  const instance = await accountsInstance();
  const { runtime } = instance;
  shareRuntime(runtime);
  const salt = cookieName(runtime.settings);
  const cookieOf = async ({ sessionId: sub }) => ({
    cookie: `${salt}=${await encode({ token: { sub }, salt, secret: authSecret(runtime) })}`,
  });
  const bearerOf = (key) => ({ authorization: `Bearer ${key}` });
  const rows = async () => {
    await runtime.background.settled();
    const { rate_limits: _counters, ...tables } = await allRows(runtime);
    return Object.entries(tables).flatMap(([name, all]) => all.map((row) => `${name} ${row}`));
  };

  const stranger = await instance.person();
  const strangerKey = (await stranger.call("createKey", { name: "own", scope: "full" })).key;
  const strangers = new Set(await rows());
  const victim = await furnishedWorkspace(instance);
  const callers = {
    anonymous: {},
    stranger: await cookieOf(stranger),
    strangerKey: bearerOf(strangerKey),
    owner: await cookieOf(victim.owner),
    member: await cookieOf(victim.member),
    full: bearerOf(victim.keys.full),
    read: bearerOf(victim.keys.read),
  };
  // A key's first use is noted in its row.
  for (const headers of Object.values(callers)) await contextFor(new Headers(headers));

  const entries = Object.entries(accessTable(victim));
  const listed = [...OPEN_TO_ALL, ...entries.map(([name]) => name)];
  expect(listed.sort(), "each use case needs an entry in e2e/fixtures/access-table.ts").toEqual(
    USE_CASES.map(({ name }) => name).sort(),
  );
  expect(OPEN_TO_ALL.filter((name) => useCasesByName[name].access !== "anyone")).toEqual([]);

  const marks = [MARK, victim.owner.email, ...Object.values(victim.ids)];
  const attempts = entries.flatMap(([name, { may, input, outsider }]) => {
    const { refused } = LEVELS[may];
    const outcomes = {
      anonymous: may === "private" ? outsider : "unauthenticated",
      stranger: outsider,
      strangerKey: refused.includes("full") ? "forbidden" : outsider,
      ...Object.fromEntries(refused.map((who) => [who, "forbidden"])),
    };
    return Object.entries(outcomes).map(([who, refusal]) => ({ name, input, who, refusal }));
  });
  async function attempt({ name, input, who, refusal }) {
    const answer = await send(name, input, callers[who]);
    // A refusal may repeat what it was asked, and a second creation may meet the first.
    const unasked = marks.filter((mark) => !refusal || !JSON.stringify(input).includes(mark));
    expect
      .soft(
        unasked.filter((mark) => answer.text.includes(mark)),
        `${name} tells ${who}`,
      )
      .toEqual([]);
    const outcomes = refusal ? [refusal] : [undefined, ...(who === "strangerKey" ? ["conflict"] : [])];
    expect.soft(answer.refusal, `${name} by ${who}: ${answer.text.slice(0, 300)}`).toBeOneOf(outcomes);
  }

  const before = await rows();
  for (const each of attempts.filter(({ refusal }) => refusal)) await attempt(each);
  expect.soft(await rows(), "after the refused calls").toEqual(before);

  for (const each of attempts.filter(({ refusal }) => !refusal)) await attempt(each);
  const after = await rows();
  const own = (row) => strangers.has(row) || row.includes(stranger.workspaceId);
  expect
    .soft(
      before.filter((row) => !own(row) && !after.includes(row)),
      "changed by outsiders",
    )
    .toEqual([]);
  const added = after.filter((row) => !before.includes(row));
  expect
    .soft(
      added.filter((row) => marks.some((mark) => row.includes(mark))),
      "added by outsiders",
    )
    .toEqual([]);

  // The same inputs work for those who may, so the refusals above were not for a bad id or a bad input.
  for (const [name, { may, input, by, insider }] of entries) {
    const { refusal, text } = await send(name, input, by ? await cookieOf(by) : callers[LEVELS[may].least]);
    expect.soft(refusal, `${name} from inside: ${text.slice(0, 300)}`).toBe(insider);
  }
});
