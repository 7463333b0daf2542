import { formatCount, shortUrl } from "@/lib/format";
import type { GradeInput, Progress } from "@/lib/grade/result";
import { Card } from "../ui/card";
import { RequestLine } from "../ui/request-line";
import { StatusMark } from "../ui/status-mark";

const STAGES: { id: Progress["stage"]; title: string; live?: true }[] = [
  { id: "discovery", title: "Looking for what the host publishes", live: true },
  { id: "contract", title: "Reading the contract" },
  { id: "probes", title: "Calling operations", live: true },
  { id: "judging", title: "Judging and signing" },
];

export function RunProgress({ steps, mode }: { steps: Progress[]; mode: GradeInput["mode"] }) {
  const stages = STAGES.filter(({ live }) => mode === "live" || !live);
  const current = Math.max(
    0,
    stages.findLastIndex(({ id }) => steps.some(({ stage }) => stage === id)),
  );
  const home = steps.find(({ request }) => request)?.request?.url ?? "";
  return (
    <Card flush role="group" aria-label="Progress" className="text-left">
      <p role="status" className="sr-only">
        {stages[current]?.title}
      </p>
      {stages.map(({ id, title }, index) => {
        const requests = steps.flatMap(({ stage, request }, key) => (stage === id && request ? { key, request } : []));
        const status = index < current ? "pass" : index === current ? "running" : "waiting";
        return (
          <div key={id} className="px-4 py-3 sm:px-5">
            <p className="flex items-center gap-3 text-sm">
              <StatusMark status={status} label={status === "pass" ? "Done" : undefined} />
              <span className={status === "waiting" ? "text-muted" : "font-medium"}>{title}</span>
              <span className="ml-auto whitespace-nowrap text-muted tabular-nums">
                {requests.length > 0 && formatCount(requests.length, "request")}
              </span>
            </p>
            <ol className="mt-2 empty:hidden sm:pl-7">
              {requests.map(({ key, request }) => (
                <li key={key}>
                  <RequestLine {...request} url={shortUrl(request.url, home)} />
                </li>
              ))}
            </ol>
          </div>
        );
      })}
    </Card>
  );
}
