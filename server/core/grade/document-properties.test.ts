import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { jsonBody, objectWith } from "@/e2e/fixtures/break-contract";
import { healthyContract } from "@/e2e/fixtures/healthy-contract";
import { judgeDocument } from "./judge-document";
import { runGrade } from "./run";

const RUNS = { seed: 20270102, numRuns: 60 };

const parameter = (operation, name) => operation.parameters?.find((one) => one.name === name) ?? {};
const without = (name) => (operation) => {
  operation.parameters = operation.parameters?.filter((one) => one.name !== name);
};
const answerOf = (operation) =>
  (operation.responses[200] ?? operation.responses[201])?.content["application/json"] ?? {};

const FAULTS = {
  unnamed: (operation) => delete operation.operationId,
  namesake: (operation) => operation.operationId && Object.assign(operation, { operationId: "same" }),
  undescribed: (operation) => Object.assign(operation, { summary: "TODO" }),
  unlimited: without("limit"),
  unfiltered: without("nameContains"),
  allFields: without("fields"),
  unsafeRetry: without("Idempotency-Key"),
  largePages: (operation) => Object.assign(parameter(operation, "limit").schema ?? {}, { default: 500 }),
  untypedCursor: (operation) => delete parameter(operation, "cursor").schema,
  silentCursor: (operation) => delete parameter(operation, "cursor").description,
  offsets: (operation) => Object.assign(parameter(operation, "cursor"), { name: "offset" }),
  snakeCase: (operation) => Object.assign(parameter(operation, "nameContains"), { name: "name_contains" }),
  noExample: (operation) => delete answerOf(operation).example,
  noSchema: (operation) => delete answerOf(operation).schema,
  bareError: (operation) => Object.assign(operation.responses, { 404: { description: "Not there." } }),
  oddError: (operation) => Object.assign(operation.responses, { 422: jsonBody(objectWith({ oops: {} })) }),
  noErrors(operation) {
    for (const status of Object.keys(operation.responses)) if (status >= "400") delete operation.responses[status];
  },
};

const OPERATIONS = Object.entries(healthyContract().paths).flatMap(([path, item]) =>
  Object.keys(item).flatMap((method) => (method === "parameters" ? [] : { path, method })),
);
const faultSets = fc.subarray(
  Object.keys(FAULTS).flatMap((fault) => OPERATIONS.map((place) => ({ fault, ...place }))),
  { minLength: 1, maxLength: 25 },
);

function documentWith(faults) {
  const document = healthyContract();
  for (const { fault, path, method } of faults) FAULTS[fault](document.paths[path][method]);
  return JSON.parse(JSON.stringify(document));
}

const run = (text) =>
  runGrade({ mode: "document", document: { name: "api", bytes: new TextEncoder().encode(text) }, offline: true });
const resultOf = async (document) => (await run(JSON.stringify(document))).result;

/** A result without the places of its findings, which move when a document is written another way. */
const judgementOf = ({ score, categories, operations, checks }) => ({
  score,
  categories,
  operations,
  checks: checks.map(({ findings, ...check }) => ({
    ...check,
    findings: findings.map(({ operation, message }) => `${operation} ${message}`).sort(),
  })),
});

/** Rebuilds every object in a value, innermost first. */
function rebuilt(value, rebuild) {
  if (Array.isArray(value)) return value.map((item) => rebuilt(item, rebuild));
  if (typeof value !== "object" || value === null) return value;
  return rebuild(Object.fromEntries(Object.entries(value).map(([key, member]) => [key, rebuilt(member, rebuild)])));
}

const holdsFor = (property) => fc.assert(fc.asyncProperty(faultSets, fc.infiniteStream(fc.nat()), property), RUNS);

test("the healthy contract scores 100", async () => {
  expect((await resultOf(healthyContract())).score).toBe(100);
});

test("JSON and YAML are judged alike", () =>
  holdsFor(async (faults) => {
    const document = documentWith(faults);
    expect(judgementOf((await run(dump(document))).result)).toEqual(judgementOf(await resultOf(document)));
  }));

test("the order of keys makes no difference", () =>
  holdsFor(async (faults, random) => {
    const document = documentWith(faults);
    const shuffled = rebuilt(document, (object) => {
      const ranked = Object.entries(object).map((entry) => ({ entry, rank: random.next().value }));
      return Object.fromEntries(ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry));
    });
    expect(judgementOf(await resultOf(shuffled))).toEqual(judgementOf(await resultOf(document)));
  }));

test("inlined and referenced schemas are judged alike", () =>
  holdsFor(async (faults) => {
    const document = documentWith(faults);
    const { schemas } = document.components;
    const inlined = rebuilt(document, (object) => (object.$ref ? schemas[object.$ref.split("/").at(-1)] : object));
    const moved = [];
    const referenced = rebuilt(document, (object) =>
      /^(?:object|array|string|integer)$/.test(object.type)
        ? { $ref: `#/components/schemas/${moved.push(object) - 1}` }
        : object,
    );
    Object.assign(referenced.components.schemas, moved);
    const expected = judgementOf(await resultOf(document));
    expect(judgementOf(await resultOf(inlined))).toEqual(expected);
    expect(judgementOf(await resultOf(referenced))).toEqual(expected);
  }));

const judgedCount = ({ checks }) => checks.reduce((sum, { passed, failed }) => sum + passed + failed, 0);
const findingCount = ({ checks }, { path, method }) =>
  checks.flatMap(({ findings }) => findings).filter(({ operation }) => operation === `${method.toUpperCase()} ${path}`)
    .length;

test("mending a finding never lowers the score, unless that makes further checks applicable", async () => {
  let compared = 0;
  await holdsFor(async (faults, random) => {
    const mended = faults[random.next().value % faults.length];
    const before = await resultOf(documentWith(faults));
    const after = await resultOf(documentWith(faults.filter((fault) => fault !== mended)));
    if (judgedCount(after) > judgedCount(before) || findingCount(after, mended) >= findingCount(before, mended)) return;
    compared++;
    expect(after.score).toBeGreaterThanOrEqual(before.score);
  });
  expect(compared).toBeGreaterThan(10);
});

test("judging the same evidence twice gives the same bytes", () =>
  holdsFor(async (faults) => {
    const { input, evidence, result } = await run(JSON.stringify(documentWith(faults)));
    expect(JSON.stringify(judgeDocument(input, evidence))).toBe(JSON.stringify(result));
  }));
