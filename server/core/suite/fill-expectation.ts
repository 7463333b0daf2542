import { once } from "../openapi/shape";
import { Untyped } from "./equality";
import type { Expectation, Tests } from "./expectation";
import { asText, fill, fillText, isOneVariable, Unfillable, usesVariables, type Variables } from "./variables";

const hasVariables = once<Expectation, boolean>(usesVariables);
const untyped = (text: string) => new Untyped(text);
const quoted = (value: unknown) => asText(value).replace(/[\\^$.*+?()[\]{}|/-]/g, "\\$&");

function notEmpty(text: string, template: string): string {
  if (text === "") throw new Unfillable(`${template} is empty, so any reply would meet it.`);
  return text;
}

function fillTests<Filled extends Tests>(tests: Filled, variables: Variables): Filled {
  const { equals, oneOf, matches, ...others } = tests;
  return {
    ...fill(others, variables),
    ...fill({ equals, oneOf }, variables, untyped),
    // Inside a pattern a value is data: the dots of "a.b" match only dots.
    matches: matches && notEmpty(fillText(matches, variables, isOneVariable(matches) ? asText : quoted), matches),
  } as Filled;
}

/** Throws `Unfillable`. */
export function fillExpectation(expectation: Expectation, variables: Variables): Expectation {
  if (!hasVariables(expectation)) return expectation;
  const { paths, headers = {}, contentTypeIncludes: type, ...others } = expectation;
  return {
    ...fill(others, variables),
    contentTypeIncludes: type && notEmpty(fillText(type, variables), type),
    paths: paths?.map((tests) => fillTests(tests, variables)),
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, tests]) => [fillText(name, variables), fillTests(tests, variables)]),
    ),
  };
}
