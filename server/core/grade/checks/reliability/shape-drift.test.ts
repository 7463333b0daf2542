import { expect, test } from "vitest";
import { contractWith, gradeApi, inTurn, json } from "@/e2e/fixtures/site";

const either = { type: "object", properties: { id: { oneOf: [{ type: "string" }, { type: "integer" }] } } };

test.each([
  ["a type", { type: "object" }, { id: 1 }, { id: "1" }, ["/id"]],
  ["a type in a list", { type: "object" }, { a: [{ id: 1 }] }, { a: [{ id: "1" }] }, ["/a/*/id"]],
  ["a required field", { type: "object", required: ["id"] }, { id: 1 }, {}, ["/id"]],
  ["an optional field", { type: "object" }, { id: 1 }, {}, []],
  ["a null or an empty list", { type: "object" }, { id: 1, a: [1] }, { id: null, a: [] }, []],
  ["a kind that the schema allows", either, { id: 1 }, { id: "1" }, []],
])("a change of %s", async (_name, schema, first, second, places) => {
  const { check } = await gradeApi(contractWith({ "/a": { schema } }), { "/a": inTurn(json(first), json(second)) });
  expect(check("shape-drift").findings.map(({ at }) => at)).toEqual(places);
  expect(check("shape-drift").verdict).toBe(places.length > 0 ? "fail" : "pass");
});
