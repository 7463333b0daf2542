import { formatMoment } from "@/lib/format";
import { objectOf, textOf } from "@/lib/json";
import type { ReceiptBody, Signature } from "@/lib/receipt/format";
import { Fact, Facts } from "../ui/facts";

interface ReceiptFactsProps {
  body: Omit<ReceiptBody, "result">;
  digest: string;
  signature: Signature | null;
}

/** A visitor's file may hold anything where a string belongs, so each value is taken as text or left out. */
export function ReceiptFacts({ body, digest, signature }: ReceiptFactsProps) {
  const issuedAt = textOf(body.issuedAt) ?? "";
  return (
    <Facts>
      <Fact name="Kind">{textOf(body.kind)}</Fact>
      <Fact name="Subject">{textOf(objectOf(body.input).target)}</Fact>
      <Fact name="Issued">{Number.isNaN(Date.parse(issuedAt)) ? issuedAt : formatMoment(issuedAt)}</Fact>
      <Fact name="Issuer">{textOf(body.issuer) ?? "None: a local run"}</Fact>
      <Fact name="Judge version">{textOf(body.judge)}</Fact>
      <Fact name="Commit" mono>
        {textOf(body.commit)}
      </Fact>
      <Fact name="Key" mono>
        {textOf(signature?.kid)}
      </Fact>
      <Fact name="Digest" mono>
        {digest}
      </Fact>
      <Fact name="Evidence digest" mono>
        {textOf(body.evidenceDigest)}
      </Fact>
      <Fact name="Previous receipt" mono>
        {textOf(body.previous)}
      </Fact>
    </Facts>
  );
}
