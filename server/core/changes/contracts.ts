import type { ContractDiff } from "@/lib/diff";
import type { RunChange } from "@/lib/monitors/reading";
import { bodiesNamedBy, type Exchange } from "@/lib/receipt/format";

/** A contract whose callers a later one broke. */
export interface LeftContract {
  exchanges: Exchange[];
  /** It was left by going back to an earlier one, so coming to it again mends nothing. */
  wasBroken?: true;
}

/** What changed from this contract to the new one; undefined when they cannot be compared. */
type DiffFrom = (exchanges: Exchange[]) => Promise<ContractDiff | undefined>;

const MAX_LISTED = 20;
/** Each costs a comparison whenever the contract changes. */
const MAX_LEFT = 6;

const nameOf = (exchanges: Exchange[]) => [...bodiesNamedBy(exchanges)].map((digest) => digest.slice(7, 19)).join("");

const breaksNobody = (diff: ContractDiff | undefined) =>
  diff?.counts.breaking === 0 && !diff.changes.some(({ rule }) => rule === "operation-unresolved");

function listed({ changes, counts }: ContractDiff): RunChange[] {
  const shown = changes.slice(0, MAX_LISTED).map(
    ({ level, operation, where, message }): RunChange => ({
      type: level === "breaking" ? "breaking" : "contract",
      text: `${[operation, where].filter(Boolean).join(", ")}: ${message}`,
    }),
  );
  const more = counts.breaking + counts.warning + counts.compatible - shown.length;
  return more > 0 ? [...shown, { type: "contract", text: `The contract has ${more} more changes.` }] : shown;
}

/** A break is undone when the new contract breaks no caller of the one from before it, whatever else has changed. */
export async function contractChanges(
  last: Exchange[],
  left: LeftContract[],
  diffFrom: DiffFrom,
): Promise<{ changes: RunChange[]; left: LeftContract[] }> {
  const diff = await diffFrom(last);
  if (!diff) {
    const text = "The contract changed, but could not be compared with the one before.";
    return { changes: [{ type: "contract", text }], left };
  }
  const changes = listed(diff);
  if (changes.length === 0) return { changes, left };

  const served: LeftContract[] = [];
  for (const earlier of left) if (breaksNobody(await diffFrom(earlier.exchanges))) served.push(earlier);
  const undoes = served.some(({ wasBroken }) => !wasBroken) || undefined;
  if (undoes) changes.unshift({ type: "restored", text: "Callers from before the breaking change work again." });

  const move = { subject: "contract", from: nameOf(last), to: served.map(({ exchanges }) => nameOf(exchanges)) };
  const unserved = left.filter((earlier) => !served.includes(earlier));
  return {
    changes: changes.map((change) => ({ ...change, move, undoes: change.type === "contract" ? undefined : undoes })),
    left: diff.counts.breaking > 0 ? [...unserved, { exchanges: last, wasBroken: undoes }].slice(-MAX_LEFT) : unserved,
  };
}
