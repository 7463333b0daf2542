import type { ReactNode } from "react";
import { type ReceiptView, receiptPath } from "@/lib/grade/views";
import { formatInstant } from "@/lib/history/format";
import { monitorPath } from "@/lib/monitors/dashboard";
import { receiptId as idOf } from "@/lib/receipt/format";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { Page, PageHeader } from "../ui/page";
import { ReceiptSection } from "./receipt-section";
import { Sharing } from "./sharing";

interface RunReceiptProps {
  receipt: ReceiptView;
  origin: string;
  verdict: ReactNode;
  /** The sections between the verdict and the proof. */
  children?: ReactNode;
}

/** The page of any run that is not a public or unlisted grade. Only its own workspace is shown the way to its neighbours. */
export function RunReceipt({ receipt, origin, verdict, children }: RunReceiptProps) {
  const { receiptId, monitor, own, label, visibility, previous, issuedAt, input } = receipt;
  const actions = monitor && (
    <>
      {previous && <ButtonLink href={receiptPath(idOf(previous))}>Previous run</ButtonLink>}
      <ButtonLink href={monitorPath(monitor.id)}>Open the monitor</ButtonLink>
    </>
  );
  return (
    <Page>
      <div className="space-y-6">
        <PageHeader
          eyebrow={`Run of ${formatInstant(issuedAt)} UTC`}
          title={monitor?.name ?? label ?? input.target}
          actions={actions}
        >
          {monitor && <p className="line-clamp-3 font-mono text-sm">{input.target}</p>}
        </PageHeader>
        <div className="space-y-3">
          {verdict}
          {own && (
            <Sharing receiptId={receiptId} shared={visibility === "shared"} link={origin + receiptPath(receiptId)} />
          )}
          {!own && visibility === "shared" && <Notice>This run was shared by the workspace that owns it.</Notice>}
        </div>
      </div>
      {children}
      <ReceiptSection receipt={receipt} origin={origin} />
    </Page>
  );
}
