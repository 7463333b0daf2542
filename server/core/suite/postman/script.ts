import { type AnyNode, parse } from "acorn";
import { type Assertion, assertionsOf, type Link } from "./chai";

// Scripts are parsed and never run. Whatever is not understood whole is handed back as text.

/** A part of the reply that an expression names. */
export type Subject =
  { of: "json"; path: string[] } | { of: "header"; name: string } | { of: "status" | "time" | "text" };
type Meaning = { subject: Subject } | { value: unknown } | undefined;

export interface Reading {
  assertions: Assertion[];
  captures: Record<string, string>;
  /** The source of each statement that was not converted. */
  left: string[];
}

const SCOPE = String.raw`pm\.(?:environment|collectionVariables|globals|variables|iterationData)`;
const GETTER = new RegExp(String.raw`^(?:${SCOPE}\.get|postman\.get(?:Environment|Global)Variable)$`);
const SETTER = new RegExp(String.raw`^(?:${SCOPE}\.set|postman\.set(?:Environment|Global)Variable)$`);
const SUBJECTS = new Map<string, Subject>([
  ...["pm.response.code", "responseCode.code"].map((name): [string, Subject] => [name, { of: "status" }]),
  ...["pm.response.responseTime", "responseTime"].map((name): [string, Subject] => [name, { of: "time" }]),
  ["responseBody", { of: "text" }],
]);

function keyOf(node: AnyNode & { type: "MemberExpression" }): string | undefined {
  const { property, computed } = node;
  if (property.type === "Literal") return String(property.value);
  return !computed && property.type === "Identifier" ? property.name : undefined;
}

/** "pm.response.json", for a chain of plain names. */
function dotted(node: AnyNode): string {
  if (node.type === "Identifier") return node.name;
  return node.type === "MemberExpression" ? `${dotted(node.object)}.${keyOf(node)}` : "?";
}

class ScriptReader {
  readonly reading: Reading = { assertions: [], captures: {}, left: [] };

  constructor(private readonly source: string) {}

  statements(nodes: AnyNode[], outer = new Map<string, Meaning>()): void {
    const names = new Map(outer);
    for (const node of nodes) {
      if (!this.#statement(node, names)) this.reading.left.push(this.source.slice(node.start, node.end));
    }
  }

  #statement(node: AnyNode, names: Map<string, Meaning>): boolean {
    if (node.type === "EmptyStatement") return true;
    if (node.type === "VariableDeclaration") {
      return node.declarations.every(({ id, init }) => {
        const meaning = init ? this.#meaning(init, names) : undefined;
        return id.type === "Identifier" && names.set(id.name, meaning) && meaning !== undefined;
      });
    }
    const expression = node.type === "ExpressionStatement" ? node.expression : node;
    if (expression.type === "AssignmentExpression" && dotted(expression.left).startsWith("tests.")) {
      const { right } = expression;
      if (right.type !== "BinaryExpression" || right.operator !== "===") return false;
      return this.#assert(this.#meaning(right.left, names), [
        { word: "equal", args: this.#values([right.right], names) ?? [] },
      ]);
    }
    if (expression.type === "CallExpression") {
      const callee = dotted(expression.callee);
      const [first, second] = expression.arguments;
      if (callee.startsWith("console.")) return true;
      if (callee === "pm.test") {
        const isFunction = second?.type === "FunctionExpression" || second?.type === "ArrowFunctionExpression";
        if (!isFunction || second.params.length > 0) return false;
        this.statements(second.body.type === "BlockStatement" ? second.body.body : [second.body], names);
        return true;
      }
      if (SETTER.test(callee) && first?.type === "Literal" && second) {
        const meaning = this.#meaning(second, names);
        if (!meaning || !("subject" in meaning) || meaning.subject.of !== "json") return false;
        this.reading.captures[String(first.value)] = meaning.subject.path.join(".");
        return true;
      }
    }
    return this.#chain(expression, names);
  }

  /** `pm.expect(subject).to.…`, or `pm.response.to.…`. */
  #chain(expression: AnyNode, names: Map<string, Meaning>): boolean {
    const links: Link[] = [];
    for (let node = expression; ; ) {
      if (dotted(node) === "pm.response") return this.#assert("response", links);
      const call = node.type === "CallExpression" ? node : undefined;
      if (call && dotted(call.callee) === "pm.expect")
        return this.#assert(call.arguments[0] && this.#meaning(call.arguments[0], names), links);
      const member = call?.callee ?? node;
      const args = call && this.#values(call.arguments, names);
      if (member.type !== "MemberExpression" || (call && !args)) return false;
      links.unshift({ word: keyOf(member) ?? "?", args });
      node = member.object;
    }
  }

  #assert(about: Meaning | "response", links: Link[]): boolean {
    const subject = about === "response" ? about : about && "subject" in about ? about.subject : undefined;
    const assertions = subject && assertionsOf(subject, links);
    this.reading.assertions.push(...(assertions ?? []));
    return assertions !== undefined;
  }

  #values(nodes: (AnyNode | null)[], names: Map<string, Meaning>): unknown[] | undefined {
    const meanings = nodes.map((node) => node && this.#meaning(node, names));
    const values = meanings.flatMap((meaning) => (meaning && "value" in meaning ? [meaning.value] : []));
    return values.length === nodes.length ? values : undefined;
  }

  #meaning(node: AnyNode, names: Map<string, Meaning>): Meaning {
    if (node.type === "Identifier" && names.has(node.name)) return names.get(node.name);
    const known = SUBJECTS.get(dotted(node));
    if (known) return { subject: known };
    switch (node.type) {
      case "Literal":
        return node.bigint || String(node.value).includes("{{") ? undefined : { value: node.value };
      case "UnaryExpression":
        return node.operator === "-" && node.argument.type === "Literal"
          ? { value: -Number(node.argument.value) }
          : undefined;
      case "ArrayExpression": {
        const value = this.#values(node.elements, names);
        return value && { value };
      }
      case "ObjectExpression": {
        const members = node.properties
          .filter((member) => member.type === "Property")
          .filter(({ computed }) => !computed);
        const values = this.#values(
          members.map(({ value }) => value),
          names,
        );
        if (!values || members.length < node.properties.length) return undefined;
        return {
          value: Object.fromEntries(
            members.map(({ key }, index) => [key.type === "Literal" ? key.value : dotted(key), values[index]]),
          ),
        };
      }
      case "MemberExpression": {
        const [owner, key] = [this.#meaning(node.object, names), keyOf(node)];
        if (!owner || !("subject" in owner) || owner.subject.of !== "json" || !key || key.includes("."))
          return undefined;
        return { subject: { of: "json", path: [...owner.subject.path, key] } };
      }
      case "CallExpression":
        return this.#call(dotted(node.callee), node.arguments[0] && this.#meaning(node.arguments[0], names));
      default:
        return undefined;
    }
  }

  #call(callee: string, argument: Meaning): Meaning {
    const text = argument && "value" in argument && typeof argument.value === "string" ? argument.value : undefined;
    const isOfText = argument && "subject" in argument && argument.subject.of === "text";
    if (callee === "pm.response.json" || (callee === "JSON.parse" && isOfText))
      return { subject: { of: "json", path: [] } };
    if (callee === "pm.response.text") return { subject: { of: "text" } };
    if (text === undefined) return undefined;
    if (callee === "pm.response.headers.get") return { subject: { of: "header", name: text } };
    // An expectation is filled in before its own step's captures are made.
    return GETTER.test(callee) && !Object.hasOwn(this.reading.captures, text) ? { value: `{{${text}}}` } : undefined;
  }
}

export function readScript(source: string): Reading {
  const reader = new ScriptReader(source);
  try {
    reader.statements(parse(source, { ecmaVersion: "latest", allowReturnOutsideFunction: true }).body);
    return reader.reading;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { assertions: [], captures: {}, left: [source] };
  }
}
