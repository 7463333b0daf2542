import { isProblem, Problem } from "@/lib/errors";
import { arrayOf, isObject, objectOf, parseJson } from "@/lib/json";
import { bodiesNamedBy, type Digest, type Exchange, type KeySet, type Receipt, receiptId } from "@/lib/receipt/format";
import type { Fact } from "@/lib/receipt/verify";
import { rejudge } from "../rejudge";
import { checkpointKind, HISTORY_FORMAT, type HistoryStatement, historyKind } from "./statements";

const FACTS = ["digests", "signature", "replay"] as const;

export interface HistoryVerification {
  statement: HistoryStatement;
  /** Each is the first fault of its kind, if there is one. */
  facts: Record<(typeof FACTS)[number] | "chain", Fact>;
}

const badness = ({ holds }: Fact) => (holds === false ? 2 : holds === null ? 1 : 0);

/** A line leaves out the bodies that the receipt before it also names. */
function withBodiesOf(before: Receipt | undefined, value: unknown): unknown {
  if (!before || !isObject(value) || !isObject(value.bodies)) return value;
  const exchanges = arrayOf(value.evidence).filter((item) => isObject(objectOf(item).request)) as Exchange[];
  const carried = [...bodiesNamedBy(exchanges)].filter((name) => Object.hasOwn(before.bodies, name));
  return {
    ...value,
    bodies: { ...Object.fromEntries(carried.map((name) => [name, before.bodies[name]])), ...value.bodies },
  };
}

class HistoryCheck {
  readonly facts: HistoryVerification["facts"] = {
    digests: { holds: true, detail: "Every receipt, and all that it recorded, matches its digests." },
    signature: { holds: true, detail: "Every receipt and the export's own statement are signed by the given keys." },
    replay: { holds: true, detail: "Judging each run's evidence again gives the same result." },
    chain: { holds: true, detail: "No run was removed, added or moved." },
  };

  constructor(private readonly keys: KeySet | undefined) {}

  note(name: keyof HistoryVerification["facts"], place: string, { holds, detail }: Fact): void {
    if (badness({ holds, detail }) > badness(this.facts[name]))
      this.facts[name] = { holds, detail: `${place}: ${detail}` };
  }

  broken(place: string, detail: string): void {
    this.note("chain", place, { holds: false, detail });
  }

  /** Undefined when the value is no receipt at all. */
  async receipt(place: string, value: unknown): Promise<Receipt | undefined> {
    try {
      const judged = await rejudge(value, this.keys);
      for (const name of FACTS) this.note(name, place, judged[name]);
      return judged.receipt;
    } catch (error) {
      if (!isProblem(error)) throw error;
      this.note("digests", place, { holds: false, detail: error.message });
      return undefined;
    }
  }

  async opening(line: string): Promise<HistoryStatement> {
    const head = objectOf(parseJson(line));
    if (head.format !== HISTORY_FORMAT) {
      throw new Problem("bad-input", `This history's first line is damaged, or its format is not ${HISTORY_FORMAT}.`);
    }
    const signed = await this.receipt("The statement", head.statement);
    if (signed?.body.kind !== historyKind.name || !isObject(signed.body.input)) {
      throw new Problem("bad-input", "This history is damaged: its first line holds no statement of its runs.");
    }
    const statement = signed.body.input as unknown as HistoryStatement;
    const checkpoint = head.checkpoint ? await this.receipt("The checkpoint", head.checkpoint) : undefined;
    if (
      (checkpoint?.digest ?? null) !== statement.checkpoint ||
      (checkpoint && checkpoint.body.kind !== checkpointKind.name)
    ) {
      this.broken("The checkpoint", "It is not the one that the statement names.");
    } else if (statement.hidden === 0 && statement.after !== (checkpoint?.body.previous ?? null)) {
      this.broken("The statement", "It starts neither at the monitor's first run nor at a checkpoint.");
    }
    return statement;
  }
}

/** Checks an exported history, holding two lines at a time. Needs no network. */
export async function verifyHistory(lines: AsyncIterable<string>, keys?: KeySet): Promise<HistoryVerification> {
  const check = new HistoryCheck(keys);
  let statement: HistoryStatement | undefined;
  let before: Receipt | undefined;
  let expected: Digest | null = null;
  let number = 0;
  let runs = 0;
  for await (const line of lines) {
    number += 1;
    if (line.trim() === "") continue;
    if (!statement) {
      statement = await check.opening(line);
      expected = statement.after;
      continue;
    }
    runs += 1;
    before = await check.receipt(`Line ${number}`, withBodiesOf(before, parseJson(line)));
    if (!before) continue;
    if (before.body.previous !== expected) {
      const fault = runs === 1 ? "is not the first run that the statement names" : "does not follow the one before it";
      check.broken(
        `Line ${number}`,
        `Receipt ${receiptId(before.digest)} ${fault}; a run was removed, added or moved.`,
      );
    }
    expected = before.digest;
  }
  if (!statement) throw new Problem("bad-input", "This history is empty.");
  if (expected !== statement.last || runs !== statement.runs) {
    const fault = runs === statement.runs ? "ends with another" : `holds ${runs}`;
    check.broken("The end", `The statement names ${statement.runs} runs and the last of them, but the file ${fault}.`);
  }
  return { statement, facts: check.facts };
}
