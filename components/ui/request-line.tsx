import { cx } from "./cx";

interface RequestLineProps {
  method: string;
  url: string;
  outcome: string;
  ms: number;
}

/** One request and what came of it. A 404 is no fault while looking for files, so only a success stands out. */
export function RequestLine({ method, url, outcome, ms }: RequestLineProps) {
  return (
    <span className="flex min-w-0 flex-1 gap-3 font-mono text-xs/6">
      <span className="min-w-8 shrink-0 whitespace-nowrap text-muted">{method}</span>
      <span title={url} className="min-w-0 flex-1 truncate">
        {url}
      </span>
      <span className={cx("max-w-[45%] truncate", /^2\d\d/.test(outcome) ? "font-semibold text-good" : "text-muted")}>
        {outcome}
      </span>
      <span className="hidden w-16 shrink-0 text-right whitespace-nowrap text-muted sm:block">{ms} ms</span>
    </span>
  );
}
