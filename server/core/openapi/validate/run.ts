import { messageOf } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import { escapePointerToken, type Node } from "../node";
import { shown } from "../wording";
import { applyChoices } from "./choices";
import { type Compiler, expectedAndSeen, type Visitor } from "./compiler";
import { Findings } from "./findings";
import { mayMeanAnyLetter } from "./patterns";
import { constrains, unrunnablePattern } from "./translate";
import { unevaluatedKeys } from "./unevaluated";

export type Direction = "response" | "request";

/** Work is counted rather than timed, so that a replay stops at the same place. A step is one schema on one value. */
const MAX_STEPS = 1_000_000;
const MAX_NESTING = 300;
/** Characters times instructions: the most that a pattern can cost. */
const PATTERN_WORK_PER_STEP = 200;

const NO_PARTS: Node[] = [];

/** One validation of one value. */
export class Run {
  #stepsLeft = MAX_STEPS;
  #nesting = 0;
  #openAttempts = 0;
  /** Branches often share subschemas, and would otherwise judge the same member again at every level. */
  readonly #judged = new Map<unknown, Map<string, Findings>>();

  constructor(
    readonly compiler: Compiler,
    readonly direction: Direction,
  ) {}

  /** `outer` are the schemas already being applied to this same value, which also ends cycles. */
  apply(schema: Node, value: unknown, at: string, findings: Findings, outer = NO_PARTS): void {
    const { parts: all, written, doubt } = this.compiler.conjunction(schema);
    if (!this.#spend(1 + all.length * (1 + outer.length / 16), findings)) return;
    if (this.#nesting >= MAX_NESTING) {
      findings.cannotTell("The value or its schema is nested too deeply to check.");
      return;
    }
    if (value === null && this.#excusesNull(written, findings)) return;
    findings.cannotTell(doubt);

    const parts = outer.length > 0 ? all.filter((part) => !outer.some((other) => other.value === part.value)) : all;
    const context = outer.length > 0 ? [...outer, ...parts] : parts;
    const attempt = (branch: Node) => this.#attempt(branch, value, at, context);
    this.#nesting++;
    for (const part of parts) {
      if (part.value === false) {
        findings.fail(part, at, "false", "no value", shown(value));
        continue;
      }
      this.#applyOwnKeywords(part, value, at, findings);
      if (typeof value === "string") this.#applyPattern(part, value, at, findings);
      if (isObject(value)) this.#applyRequired(part, value, at, findings, context);
      if (typeof value === "object" && value !== null) this.#applyUnevaluated(part, value, at, findings);
      applyChoices(part, { value, at, findings, attempt });
    }
    this.#nesting--;
  }

  #spend(steps: number, findings: Findings): boolean {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft < 0) findings.cannotTell("Checking the value against its schema takes too much work.");
    return this.#stepsLeft >= 0;
  }

  #attempt(schema: Node, value: unknown, at: string, outer = NO_PARTS): Findings {
    const findings = new Findings();
    this.#openAttempts++;
    this.apply(schema, value, at, findings, outer);
    this.#openAttempts--;
    return findings;
  }

  #descend(schema: Node, value: unknown, at: string, findings: Findings): void {
    if (this.#openAttempts === 0 || typeof value !== "object" || value === null) {
      this.apply(schema, value, at, findings);
      return;
    }
    const byPlace = this.#judged.get(schema.value) ?? new Map<string, Findings>();
    this.#judged.set(schema.value, byPlace);
    const result = byPlace.get(at) ?? this.#attempt(schema, value, at);
    byPlace.set(at, result);
    findings.absorb(result);
  }

  /** `nullable` on any part is taken at its word, whatever an `enum` or another part says. */
  #excusesNull(written: Node[], findings: Findings): boolean {
    const marked = written.find((part) => part.at("nullable") === true || part.at("x-nullable") === true);
    if (this.compiler.isLegacy)
      return Boolean(marked) || written.some((part) => arrayOf(part.at("enum")).includes(null));
    if (!marked || [marked.at("type")].flat().includes("null")) return false;
    findings.cannotTell(`The schema at #${marked.pointer} says "nullable", which means nothing since OpenAPI 3.1.`);
    return true;
  }

  #applyOwnKeywords(part: Node, value: unknown, at: string, findings: Findings): void {
    try {
      const compiled = this.compiler.compile(part);
      const { validate, subschemas, schema, doubt } = compiled;
      findings.cannotTell(doubt);
      findings.lenient ||= "format" in schema;
      if (!this.#spend(costOf(schema, value), findings)) return;
      let mayOvercount = false;
      const visitor: Visitor = {
        descend: (index, member, pointer) => this.#descend(subschemas[index] as Node, member, at + pointer, findings),
        satisfies: (index, member) => {
          // No place in the value is spelled like this, so nothing that is remembered is mistaken for it.
          const result = this.#attempt(subschemas[index] as Node, member, `${at}~${this.#stepsLeft}`);
          findings.cannotTell(result.doubt);
          if (!result.failed && !result.certainlyPassed) mayOvercount = findings.lenient = true;
          return !result.failed;
        },
      };
      if (validate.call(visitor, value)) return;
      const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== "satisfies");
      const wrongType = errors.find(({ keyword }) => keyword === "type");
      for (const error of wrongType ? [wrongType] : errors) {
        const mayBeMiscounted = error.keyword === "contains" && "maxContains" in schema && mayOvercount;
        if (!mayBeMiscounted) findings.fail(part, at, error.keyword, ...expectedAndSeen(error, compiled, value));
      }
    } catch (error) {
      findings.cannotTell(`The schema at #${part.pointer} could not be applied: ${messageOf(error)}`);
    }
  }

  #applyPattern(part: Node, value: string, at: string, findings: Findings): void {
    const pattern = part.text("pattern");
    if (pattern === undefined) return;
    const compiled = this.compiler.pattern(pattern);
    const steps = ((compiled?.programSize() ?? 0) * value.length) / PATTERN_WORK_PER_STEP;
    if (!compiled || steps > MAX_STEPS / 2) findings.cannotTell(unrunnablePattern(part));
    else if (this.#spend(steps, findings) && !compiled.test(value)) {
      if (mayMeanAnyLetter(pattern, value)) findings.cannotTell(`The \\w at #${part.pointer} may mean any letter.`);
      else findings.fail(part, at, "pattern", `a match for the pattern ${pattern}`, shown(value));
    }
  }

  #applyRequired(part: Node, value: JsonObject, at: string, findings: Findings, context: Node[]): void {
    const dependent = Object.entries(objectOf(part.at("dependentRequired"))).flatMap(([name, others]) =>
      Object.hasOwn(value, name) ? arrayOf(others) : [],
    );
    const names = [...arrayOf(part.at("required")), ...dependent];
    if (!this.#spend(names.length / 16, findings)) return;
    for (const name of names) {
      if (typeof name !== "string" || Object.hasOwn(value, name)) continue;
      if (!this.#spend(context.length, findings)) return;
      if (this.#mayBeLeftOut(name, context, findings)) findings.lenient = true;
      else findings.fail(part, at, "required", `the property ${shown(name)}`, "an object without it");
    }
  }

  /** A `writeOnly` property is absent from responses and a `readOnly` one from requests, whichever part marks it. */
  #mayBeLeftOut(name: string, context: Node[], findings: Findings): boolean {
    const mark = this.direction === "response" ? "writeOnly" : "readOnly";
    return context.some((part) => {
      const { written, doubt } = this.compiler.conjunction(part.get("properties").get(name));
      findings.cannotTell(doubt);
      return doubt !== undefined || written.some((schema) => schema.at(mark) === true);
    });
  }

  #applyUnevaluated(part: Node, value: object, at: string, findings: Findings): void {
    const keyword = Array.isArray(value) ? "unevaluatedItems" : "unevaluatedProperties";
    if (!constrains(part.at(keyword))) return;
    findings.lenient = true;
    for (const key of unevaluatedKeys(part, keyword, value, this.compiler)) {
      this.#descend(part.get(keyword), (value as JsonObject)[key], `${at}/${escapePointerToken(key)}`, findings);
    }
  }
}

/** The steps, beyond the first, of the keywords whose work grows with the schema or the value. */
function costOf(schema: JsonObject, value: unknown): number {
  const keys = schema.patternProperties ? Object.keys(objectOf(value)).join("").length : 0;
  const items = schema.uniqueItems ? arrayOf(value).length : 0;
  return (
    arrayOf(schema.enum).length / 64 + items + (keys * Object.keys(objectOf(schema.patternProperties)).length) / 16
  );
}
