import { type EffectInput, type EffectResult, MARKER_CAVEAT, type MarkedRecord } from "@/lib/effect/result";
import type { Evidence } from "../evidence";
import { holdsPlaceholder } from "../transport/secrets";
import { type Adapter, clipped, type Shortfall } from "./adapter";
import { collectionAdapter } from "./collection";
import { fixtureAdapter } from "./fixture";
import { githubAdapter } from "./github";
import { recoveryFor } from "./recovery";
import { type Findings, MAX_PAGES, Scan } from "./scan";

const RECORDS_SHOWN = 5;
/** Among all the records shown, so that an answer stays short. One record alone never has more. */
const DIFFERENCES_SHOWN = 16;

export function adapterFor(input: EffectInput): Adapter {
  const { source } = input;
  if (source.adapter === "fixture") return fixtureAdapter(input);
  return source.adapter === "github" ? githubAdapter(input, source) : collectionAdapter(input, source);
}

type Decision = Pick<EffectResult, "verdict" | "reason" | "summary">;

/** What was seen can contradict however little was read, since no unread record could undo it. Only a whole scan verifies. */
function decide(records: MarkedRecord[], shortfall: Shortfall | undefined): Decision {
  const undecided = (reason: Decision["reason"], summary: string) =>
    ({ verdict: "indeterminate", reason, summary }) as const;
  if (records.length > 1) {
    const summary = `${shortfall ? "At least " : ""}${records.length} records have the marker, where one should.`;
    return { verdict: "contradicted", reason: "several", summary };
  }
  const [record] = records;
  const fields = record?.differences.filter(({ seen }) => !holdsPlaceholder(seen)).map(({ field }) => field) ?? [];
  if (record && !record.quoted && fields.length > 0) {
    const summary = `Record ${record.id} has the marker, but differs in ${fields.join(", ")}.`;
    return { verdict: "contradicted", reason: "differs", summary };
  }
  if (shortfall) {
    const found = record ? ` Record ${record.id} has the marker, but another could have gone unseen.` : "";
    return undecided(shortfall.reason, shortfall.detail + found);
  }
  if (!record) return undecided("none-found", "No record within the scan's bounds has the marker.");
  if (record.quoted) return undecided("only-quoted", `Record ${record.id} only quotes the marker.`);
  if (record.differences.length > 0)
    return undecided("masked", `Record ${record.id} has the marker, but a field of it was masked as a secret.`);
  const summary = `Record ${record.id} alone has the marker, and it meets the contract.`;
  return { verdict: "verified", reason: "matches", summary };
}

const shown = ({ differences, ...record }: MarkedRecord, _place: number, all: MarkedRecord[]): MarkedRecord => ({
  ...record,
  differences: differences.slice(0, DIFFERENCES_SHOWN / all.length).map(({ field, expected, seen }) => ({
    field,
    expected: clipped(expected),
    seen: clipped(seen),
  })),
});

function findingsIn(scan: Scan): Findings {
  const steps = scan.steps();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function judgeEffect(input: EffectInput, evidence: Evidence): EffectResult {
  const adapter = adapterFor(input);
  const { entries, shortfall, since, requests } = findingsIn(new Scan(input, adapter, evidence));
  const records = entries.flatMap(({ id = "with no id", marked }) =>
    marked ? [{ ...marked, id: clipped(id), url: marked.url && clipped(marked.url, 300) }] : [],
  );
  const decision = decide(records, shortfall);
  return {
    ...decision,
    recovery: recoveryFor(decision.reason),
    authorisesWrite: false,
    retryAfterSeconds: shortfall?.retryAfterSeconds ?? null,
    observedAt: input.observedAt,
    matches: records.length,
    records: records.slice(0, RECORDS_SHOWN).map(shown),
    scan: {
      complete: !shortfall,
      bounds: `${adapter.bounds(since)} At most ${MAX_PAGES} pages are read.`,
      since,
      requests,
      recordsRead: entries.length,
    },
    caveat: MARKER_CAVEAT,
  };
}
