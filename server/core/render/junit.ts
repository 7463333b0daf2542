import { plain } from "./escape";

export interface TestCase {
  name: string;
  /** Passed unless given. An `error` says nothing of the target's behaviour. */
  outcome?: "failure" | "error" | "skipped";
  message?: string;
  lines?: string[];
  ms?: number;
}

export interface TestSuite {
  name: string;
  cases: TestCase[];
  properties?: Record<string, string | undefined>;
}

/** XML has no way to write these, even as references. `plain` has dealt with control characters. */
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

const xml = (text: string) =>
  plain(text)
    .replace(NOT_XML, "\ufffd")
    .replace(/[&<>"]/g, (character) => ENTITIES[character] as string);

const seconds = (ms = 0) => (ms / 1000).toFixed(3);

function totals(name: string, cases: TestCase[]): string {
  const count = (wanted: TestCase["outcome"]) => cases.filter(({ outcome }) => outcome === wanted).length;
  const time = seconds(cases.reduce((sum, { ms = 0 }) => sum + ms, 0));
  return `name="${xml(name)}" tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}" time="${time}"`;
}

function caseXml({ name, outcome, message = "", lines = [message], ms }: TestCase, className: string): string {
  const opening = `    <testcase name="${xml(name)}" classname="${className}" time="${seconds(ms)}"`;
  if (!outcome) return `${opening}/>`;
  return `${opening}>\n      <${outcome} message="${xml(message)}">${lines.map(xml).join("\n")}</${outcome}>\n    </testcase>`;
}

function suiteXml({ name, cases, properties = {} }: TestSuite): string {
  const listed = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `<property name="${key}" value="${xml(value)}"/>`,
  );
  const className = xml(name);
  return [
    `  <testsuite ${totals(name, cases)}>`,
    ...(listed.length > 0 ? [`    <properties>${listed.join("")}</properties>`] : []),
    ...cases.map((each) => caseXml(each, className)),
    "  </testsuite>",
  ].join("\n");
}

export const junitXml = (name: string, suites: TestSuite[]): string =>
  [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals(
      name,
      suites.flatMap(({ cases }) => cases),
    )}>`,
    ...suites.map(suiteXml),
    "</testsuites>",
  ].join("\n");
