import { formatCount } from "@/lib/format";
import type { GradeResult } from "@/lib/grade/result";
import { SupplyContract } from "../run/supply-contract";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { StatusMark } from "../ui/status-mark";

export function NoContract({ target, lookedAt = [] }: Pick<GradeResult, "target" | "lookedAt">) {
  return (
    <Card flush className="border-fair/40">
      <div className="space-y-3 bg-fair-wash p-4 sm:p-5">
        <h2 className="flex items-center gap-3 font-serif text-2xl tracking-tight">
          <StatusMark status="warning" label="" /> No contract found
        </h2>
        <p className="max-w-3xl text-sm/6">
          The host answers, but Assay found neither an OpenAPI document nor a working MCP server, so the categories that
          judge a contract score 0. If there is one, give its address.
        </p>
        <SupplyContract target={target} />
      </div>
      {lookedAt.length > 0 && (
        <Disclosure
          summary={<span className="text-sm/6">Where it looked: {formatCount(lookedAt.length, "place")}</span>}
        >
          <ul className="px-4 pb-3 text-xs/5 sm:px-5">
            {lookedAt.map(({ url, outcome }) => (
              <li key={url} className="justify-between gap-6 border-t py-1.5 *:block sm:flex">
                <span className="font-mono">{url}</span>
                <span className="text-muted sm:text-right">{outcome}</span>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </Card>
  );
}
