import type { OutcomeResult } from "@/lib/outcome/result";
import { FIXTURE_NOTE } from "@/lib/outcome/wording";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { Notice } from "../ui/notice";
import { StatusMark } from "../ui/status-mark";

export function OutcomeVerdict({ outcome }: { outcome: OutcomeResult }) {
  const { verdict, result, resultJson, provider, summary, fixture } = outcome;
  const value = resultJson ?? JSON.stringify(result);
  return (
    <>
      {fixture && <Notice status="warning">{FIXTURE_NOTE}</Notice>}
      <Card className="flex flex-wrap items-center gap-x-10 gap-y-4">
        <div className="flex min-w-0 flex-1 basis-80 items-center gap-4">
          <StatusMark status={provider ? "pass" : "fail"} label="" className="size-8! sm:size-10!" />
          <div className="min-w-0">
            <h2 className="font-serif text-2xl tracking-tight">{verdict}</h2>
            <p className="text-sm/6 text-muted">
              {summary}
              {!provider && " No result is given."}
            </p>
          </div>
        </div>
        {provider && (
          <div className="flex min-w-0 items-center gap-3">
            <div className="min-w-0">
              <p className="text-sm text-muted">The result, from {provider}</p>
              <p
                className={
                  value.length > 24 ? "line-clamp-6 font-mono text-sm break-all" : "font-mono text-2xl break-all"
                }
              >
                {value}
              </p>
            </div>
            <CopyButton text={value} what="the result" variant="quiet" size="sm" />
          </div>
        )}
      </Card>
    </>
  );
}
