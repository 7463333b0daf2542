import type { CheckInfo } from "@/lib/grade/result";
import { Ticked } from "../ui/ticked";

export function CheckLinks({ checks, numbered }: { checks: CheckInfo[]; numbered?: boolean }) {
  return (
    <ol className={`space-y-1.5 pl-6 text-sm marker:text-muted ${numbered ? "list-decimal" : "list-[square]"}`}>
      {checks.map(({ id, title }) => (
        <li key={id}>
          <a href={`/checks/${id}`} className="link">
            <Ticked>{title}</Ticked>
          </a>
        </li>
      ))}
    </ol>
  );
}
