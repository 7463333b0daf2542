import { sql } from "kysely";
import { expect, test } from "vitest";
import { testInstance } from "@/e2e/support/runtime";
import { site } from "@/e2e/support/transport";
import { createFront } from "./front";

test("a host's page is rendered once for each grade, whichever instance made it", async () => {
  const host = "orchard.sample.test";
  const { runtime, call, variables } = await testInstance();
  const other = await testInstance(variables);
  let renders = 0;
  // In Next's place, and like it in overwriting `Vary`.
  const render = async (_request, response) => {
    renders += 1;
    const report = await call("getHostReport", { host });
    response.setHeader("vary", "rsc").write("<p>");
    response.end(report?.receiptId ?? "none");
  };
  const { url } = await site(createFront(runtime, render));
  const visit = async (encoding = "gzip") => {
    const response = await fetch(`${url}/grade/${host}`, {
      headers: { accept: "text/html", "accept-encoding": encoding },
    });
    expect(response.headers.get("vary")).toBe("rsc, Accept, Accept-Encoding, User-Agent");
    const text = await response.text();
    await runtime.background.settled();
    return text;
  };

  expect(await visit()).toBe("<p>none");
  for (const expectedRenders of [2, 3]) {
    await sql`delete from runs`.execute(runtime.db);
    const { receiptId } = await other.run("startGrade", { target: host, refresh: true });
    expect([await visit(), await visit(), await visit("identity")]).toEqual(Array(3).fill(`<p>${receiptId}`));
    expect(renders).toBe(expectedRenders);
  }
});
