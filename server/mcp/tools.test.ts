import { describe, expect, test } from "vitest";
import { z } from "zod";
import { notesContract } from "@/e2e/fixtures/counted-api";
import { fitsAnAgent } from "../core/agent/budget";
import { keylessTools } from "../services/agent/tools";
import { endpoints } from "../services/endpoints";
import { checkedInput } from "../services/input-faults";
import { endpointOf } from "../services/public-api";
import { localLab } from "./local-lab";
import { callTool, definitionOf } from "./tools";

function localTools() {
  const lab = localLab();
  const runs = [];
  async function call(name, input) {
    const tool = keylessTools(true).find((each) => each.name === name);
    const run = async (given) => {
      runs.push(name);
      return tool.run(checkedInput(tool.input, given), lab);
    };
    return (await callTool({ endpoint: endpointOf(tool), run }, input)).structuredContent;
  }
  return { call, runs };
}

function longWinded(operations, length) {
  const contract = notesContract(operations);
  const paths = Object.entries(contract.paths).map(([path, item]) => [
    path + "/part".repeat(length / 5),
    { get: { ...item.get, operationId: path + "x".repeat(length) } },
  ]);
  return JSON.stringify({ ...contract, paths: Object.fromEntries(paths) });
}

describe("a default answer fits an agent", () => {
  test("a diff's page is cut without a second run, and its cursors miss no change", async () => {
    const { call, runs } = localTools();
    const changed = (required) => {
      const parameters = [{ name: '"'.repeat(200), in: "query", required, schema: { type: "string" } }];
      const contract = JSON.parse(longWinded(12, 200));
      for (const item of Object.values(contract.paths)) item.get.parameters = parameters;
      return { specText: JSON.stringify(contract) };
    };
    const sides = { old: changed(false), new: changed(true) };
    const pages = [await call("diffSpecs", sides)];
    while (pages.at(-1).nextCursor) pages.push(await call("diffSpecs", { ...sides, cursor: pages.at(-1).nextCursor }));
    expect([pages[0].items.length, runs.length, pages.every(fitsAnAgent)]).toEqual([5, pages.length, true]);
    expect(pages.flatMap(({ items }) => items)).toEqual((await call("diffSpecs", { ...sides, limit: 100 })).items);
  });

  test("a search gives fewer operations, with their paths whole, unless it has a limit", async () => {
    const { call } = localTools();
    const specText = longWinded(12, 300);
    const found = await call("searchSpec", { specText });
    expect([fitsAnAgent(found), found.total]).toEqual([true, 12]);
    expect(JSON.parse(specText).paths).toHaveProperty([found.operations[0].path]);
    expect((await call("searchSpec", { specText, limit: 10 })).operations).toHaveLength(10);
  });

  test("an oversized page says what was cut, and `full` gives all of it", async () => {
    const { call } = localTools();
    const { scorecardId } = await call("scoreApi", { specText: longWinded(15, 5000) });
    const first = await call("getScorecard", { scorecardId });
    const last = await call("getScorecard", { scorecardId, page: first.pages });
    expect([first.abridged, fitsAnAgent(last)]).toEqual([undefined, true]);
    expect(last.abridged).toContain("operations.path");
    const whole = await call("getScorecard", { scorecardId, page: first.pages, detail: "full" });
    expect(whole.operations.map(({ path }) => path.length > 5000)).toEqual(Array(15).fill(true));
  });
});

test("a malformed address or a missing document names its field", async () => {
  const { call } = localTools();
  await expect(call("verifyDomain", { target: "a b" })).rejects.toThrow(/at target /);
  await expect(call("diffSpecs", { old: { specText: "x" }, new: { specUrl: "a b" } })).rejects.toThrow(/new\.specUrl/);
  await expect(call("scoreApi", {})).rejects.toThrow(/specPath/);
});

test("every input schema is a plain object, and each of its arrays has items", () => {
  const plain = z.strictObject({
    type: z.literal("object"),
    properties: z.looseObject({}),
    required: z.array(z.string()).optional(),
    description: z.string().optional(),
    additionalProperties: z.unknown().optional(),
  });
  for (const { name, inputSchema } of endpoints().map(definitionOf)) {
    expect(plain.safeParse(inputSchema).error?.message, name).toBeUndefined();
    JSON.stringify(inputSchema, (key, value) => {
      if ([value?.type].flat().includes("array")) expect(value.items, `${name} at ${key}`).toBeDefined();
      return value;
    });
  }
});
