"use client";

import { useState } from "react";
import { formatNumber } from "@/lib/format";
import type { Finding } from "@/lib/grade/result";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Fact, Facts } from "../ui/facts";
import { ErrorText } from "../ui/field";
import { Ticked } from "../ui/ticked";
import { useAction } from "../ui/use-action";
import { ExchangeToggle } from "./exchange-toggle";

const PAGE = 50;

function FindingItem({ finding, receiptId }: { finding: Finding; receiptId: string }) {
  const { operation, message, pointer, line, file, at, expected, seen, curl, exchange } = finding;
  const place = [file, line && `line ${line}`, pointer].filter(Boolean).join(" · ");
  return (
    <li className="finding">
      <div>
        {operation && <b>{operation}</b>}
        <Ticked>{message}</Ticked>
        {place && <small>{place}</small>}
      </div>
      {(at || expected || seen) && (
        <Facts>
          <Fact name="In the reply at" mono>
            {at}
          </Fact>
          <Fact name="Expected">{expected && <Ticked>{expected}</Ticked>}</Fact>
          <Fact name="Seen">{seen && <Ticked>{seen}</Ticked>}</Fact>
        </Facts>
      )}
      {curl && <CodeBlock what="the curl command">{curl}</CodeBlock>}
      {exchange && <ExchangeToggle receiptId={receiptId} ids={[exchange]} />}
    </li>
  );
}

interface FindingsProps {
  receiptId: string;
  checkId: string;
  first: Finding[];
  total: number;
}

export function Findings({ receiptId, checkId, first, total }: FindingsProps) {
  const [findings, setFindings] = useState(first);
  const { busy, error, run } = useAction();

  async function showMore() {
    const { items } = await api.listFindings.query({ receiptId, check: checkId, offset: findings.length, limit: PAGE });
    setFindings([...findings, ...items]);
  }

  return (
    <>
      <ol className="divide-y rounded-md border empty:hidden">
        {findings.map((finding, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows, and two findings may read the same
          <FindingItem key={index} finding={finding} receiptId={receiptId} />
        ))}
      </ol>
      {findings.length < total && (
        <p className="flex items-center gap-3 text-sm text-muted">
          <Button size="sm" className="text-ink" aria-disabled={busy} onClick={() => busy || run(showMore)}>
            Show {Math.min(PAGE, total - findings.length)} more
          </Button>
          <span aria-live="polite">
            {formatNumber(findings.length)} of {formatNumber(total)} findings
          </span>
        </p>
      )}
      <ErrorText>{error}</ErrorText>
    </>
  );
}
