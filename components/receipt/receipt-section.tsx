import { formatBytes, formatCount, shortUrl } from "@/lib/format";
import type { ReceiptView } from "@/lib/grade/views";
import { ExchangeToggle } from "../report/exchange-toggle";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Section } from "../ui/page";
import { RequestLine } from "../ui/request-line";
import { ReceiptFacts } from "./receipt-facts";
import { ReceiptLimits } from "./receipt-limits";
import { StoredReceiptCheck } from "./stored-receipt-check";

/** The same for every kind of verification. */
export function ReceiptSection({ receipt, origin }: { receipt: ReceiptView; origin: string }) {
  const { receiptId: id, exchanges } = receipt;
  const download = (
    <ButtonLink href={`/r/${id}.json`} download={`${id}.json`}>
      Download the receipt <span className="font-normal text-muted">{formatBytes(receipt.bytes)}</span>
    </ButtonLink>
  );
  const evidence = (
    <>
      <span className="font-medium">Evidence</span>
      <span className="text-sm/6 text-muted">{formatCount(exchanges.length, "exchange")}</span>
    </>
  );
  return (
    <Section
      id="receipt"
      title="Receipt"
      note="One signature binds what was asked, every request and reply, and the result. Your browser checks it against this server's published keys."
      actions={download}
    >
      <Card flush>
        <StoredReceiptCheck id={id} origin={origin} />
      </Card>
      <Card flush>
        <div className="p-4 sm:p-5">
          <ReceiptFacts body={receipt} digest={receipt.digest} signature={receipt.signature} />
        </div>
        <Disclosure summary={evidence}>
          <div className="px-4 pb-3 sm:px-5">
            {exchanges.map(({ id: exchangeId, status, failure, ...request }) => (
              <ExchangeToggle key={exchangeId} receiptId={id} ids={[exchangeId]}>
                <RequestLine
                  {...request}
                  url={shortUrl(request.url, receipt.input.target)}
                  outcome={String(status ?? failure)}
                />
              </ExchangeToggle>
            ))}
          </div>
        </Disclosure>
      </Card>
      <ReceiptLimits />
    </Section>
  );
}
