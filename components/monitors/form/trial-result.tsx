import { formatNumber } from "@/lib/format";
import { Message } from "../../receipt/recorded-exchange";
import { LetterPunch } from "../../report/hallmark";
import { Card } from "../../ui/card";
import { Disclosure } from "../../ui/disclosure";
import { Ticked } from "../../ui/ticked";
import { STATES, StateMark } from "../state";
import type { Trial } from "./use-monitor-form";

/** It stays when the form changes, since expectations are written with the reply in view. */
export function TrialResult({ trial: { reading, reply }, isFresh }: { trial: Trial; isFresh: boolean }) {
  const { status, summary, ms, grade } = reading;
  return (
    <Card flush>
      <div className="flex items-center gap-3 px-4 py-3 sm:px-5">
        <StateMark state={isFresh ? status : "waiting"} silent className="size-6!" />
        <p className="min-w-0 flex-1 text-sm/6">
          <strong className="font-semibold">
            {!isFresh && "Before your change: "}
            {STATES[status].title}
          </strong>
          {ms !== null && !grade && <span className="text-muted"> in {formatNumber(ms)} ms</span>}{" "}
          <span className="block text-muted">
            <Ticked>{summary}</Ticked>
          </span>
        </p>
        {grade && <LetterPunch letter={grade.letter} className="size-12" />}
      </div>
      {reply && (
        <Disclosure summary={<span className="text-sm/6">The reply</span>} open={status !== "up"}>
          <div className="mx-4 mb-3 rounded-md bg-sunken sm:mx-5">
            <Message
              start={String(reply.status)}
              headers={reply.headers}
              body={{ text: reply.body, bytes: reply.bytes, cut: false }}
              notes={[reply.cut ? "This is only its start." : undefined]}
            />
          </div>
        </Disclosure>
      )}
    </Card>
  );
}
