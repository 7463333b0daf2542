import { type CheckMove, type CheckState, MOVES, type Move } from "@/lib/grade/comparison";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import type { Status } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";
import { Group } from "./group";

const GROUPS: Record<Move, { title: string; status: Status }> = {
  lost: { title: "Lost", status: "fail" },
  worse: { title: "Still failing, and worse", status: "warning" },
  won: { title: "Won", status: "pass" },
  better: { title: "Still failing, but better", status: "info" },
  unclear: { title: "Not judged in both", status: "unknown" },
};

const VERDICTS = { pass: "Passed", fail: "Failed", "not-applicable": "Did not apply", inconclusive: "Could not tell" };

function State({ label, state }: { label: string; state: CheckState | null }) {
  return (
    <div className="flex gap-3">
      <dt className="w-10 shrink-0 text-muted">{label}</dt>
      <dd className="min-w-0">
        {state ? `${VERDICTS[state.verdict]}. ` : "Not in its rubric."}
        <span className="text-muted">
          <Ticked>{state?.summary ?? ""}</Ticked>
        </span>
      </dd>
    </div>
  );
}

export function CheckMoves({ checks }: { checks: CheckMove[] }) {
  const groups = MOVES.map((move) => ({ move, moved: checks.filter((check) => check.move === move) })).filter(
    ({ moved }) => moved.length > 0,
  );
  return (
    <Section id="checks" title="Checks" note={checks.length === 0 && "Every check ended the same way in both."}>
      {checks.length > 0 && (
        <Card flush>
          {groups.map(({ move, moved }) => (
            <Group key={move} {...GROUPS[move]} count={moved.length} open={move !== "unclear"}>
              {moved.map(({ id, title, from, to }) => (
                <li key={id} className="grid gap-x-6 gap-y-1 sm:grid-cols-[18rem_1fr]">
                  <a href={`/checks/${id}`} className="link self-start font-medium">
                    <Ticked>{title}</Ticked>
                  </a>
                  <dl className="min-w-0">
                    <State label="From" state={from} />
                    <State label="To" state={to} />
                  </dl>
                </li>
              ))}
            </Group>
          ))}
        </Card>
      )}
    </Section>
  );
}
