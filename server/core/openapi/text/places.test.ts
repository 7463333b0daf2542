import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";

const descendants = (node) => node.children().flatMap((child) => [child, ...descendants(child)]);

test.each([
  ["JSON", (document) => JSON.stringify(document, null, "\t")],
  ["YAML", dump],
])("in %s, every member is found on its own line, whatever surrounds it", (_name, write) => {
  const key = fc.string({ unit: fc.constantFrom(...'ab/~"\\{}[],:é') });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 4 }, key, fc.constant(0), fc.array(tie("tree")), fc.dictionary(key, tie("tree"))),
  }));
  let checked = 0;
  fc.assert(
    fc.property(tree, (value) => {
      let marks = 1000;
      const marked = JSON.parse(JSON.stringify(value), (_key, member) => (member === 0 ? marks++ : member));
      const text = write({ openapi: "3.1.0", "x-data": marked });
      const { root } = contractOf(text);
      const nodes = descendants(root).filter((node) => typeof node.value === "number");
      const lines = root.source.linesOf(nodes.map((node) => node.pointer));
      for (const node of nodes) expect(text.split("\n")[lines.get(node.pointer) - 1]).toContain(String(node.value));
      checked += nodes.length;
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(checked).toBeGreaterThan(100);
});

test("what is not written out takes its nearest ancestor's line", () => {
  const { root } = contractOf({ openapi: "3.1.0", info: {}, tags: [] });
  expect([...root.source.linesOf(["", "/info/title", "/tags/0/name", "/paths"]).values()]).toEqual([1, 3, 4, 1]);
});
