import { receiptPath } from "@/lib/grade/views";
import { type ListedReceipt, VERDICT_TITLES } from "@/lib/receipt/listing";
import { Age } from "../ui/age";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { StatusMark } from "../ui/status-mark";
import { ShareButtons } from "./sharing";

const MARKS = { pass: "pass", fail: "fail", indeterminate: "unknown" } as const;
const HOLDS_RECORDS = "This receipt holds every record that was read, other people's too. Share it by link?";

export function ReceiptList({ receipts }: { receipts: ListedReceipt[] }) {
  return (
    <Card flush>
      <ul className="divide-y">
        {receipts.map(({ receiptId, label, kind, verdict, issuedAt, shared, url }) => (
          <li key={receiptId} className="flex gap-3 px-4 py-3 text-sm/6 sm:px-5">
            <StatusMark status={MARKS[verdict]} label="" className="mt-1" />
            <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-6 gap-y-2">
              <div className="min-w-0 flex-1 basis-80">
                <a href={receiptPath(receiptId)} className="line-clamp-2 font-medium hover:underline">
                  {label}
                </a>
                <p className="text-muted">
                  {VERDICT_TITLES[verdict]} · {kind} · {shared ? "shared by link" : "private"} · <Age of={issuedAt} />
                </p>
              </div>
              <ShareButtons
                receiptId={receiptId}
                shared={shared}
                link={url}
                warning={kind === "effect" ? HOLDS_RECORDS : undefined}
              >
                <ButtonLink size="sm" href={`${receiptPath(receiptId)}.json`} download={`${receiptId}.json`}>
                  Download
                </ButtonLink>
              </ShareButtons>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
