import { expect, test } from "vitest";
import { echoing } from "@/e2e/fixtures/diff";
import { runCli } from "@/e2e/support/cli";
import { site } from "@/e2e/support/transport";

const NAME = "<b>|\u001b[2J";
const text = (required) => JSON.stringify(echoing({ properties: { [NAME]: {} }, required }));

async function diff(input, ...options) {
  const { url } = await site((_request, response) => response.end(text([])));
  return runCli(["diff", url, "-", ...options], { input });
}

test("only a breaking change exits 1", async () => {
  expect(await diff(text([]))).toEqual({ code: 0, stdout: "No changes.\n", stderr: "" });
  const { code, stdout } = await diff(text([NAME]), "--format", "json");
  expect([code, JSON.parse(stdout).counts]).toEqual([1, { breaking: 1, warning: 0, compatible: 1 }]);
});

test.each([
  ["text", "request body: <b>|\\u001b[2J"],
  ["md", "request body: &lt;b&gt;\\|\\\\u001b\\[2J"],
])("a document's text stays text in %s", async (format, expected) => {
  expect((await diff(text([NAME]), "--format", format)).stdout).toContain(expected);
});

test("what is not a contract exits 2 with one sentence", async () => {
  expect(await diff("{}")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^assay: standard input is not an OpenAPI.*\n$/),
  });
});
