import type { ReactNode } from "react";
import type { Fact } from "@/lib/receipt/verify";
import { shellQuote } from "@/lib/shell";
import { fileWord } from "../report/snippets";
import { CodeBlock } from "../ui/code-block";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";
import { KEYS_PATH } from "./check-in-browser";

function Row({ status, title, children }: { status: Status; title: string; children: ReactNode }) {
  return (
    <li className="flex gap-3 px-4 py-3.5 sm:px-5">
      <StatusMark status={status} label="" className="mt-1" />
      <div className="min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <div className="space-y-2 text-sm text-muted [&_pre]:text-ink">{children}</div>
      </div>
    </li>
  );
}

function FactRow({ fact, name, yes, no }: { fact: Fact | undefined; name: string; yes: string; no: string }) {
  const told = typeof fact?.holds === "boolean";
  return (
    <Row
      status={!fact ? "running" : !told ? "unknown" : fact.holds ? "pass" : "fail"}
      title={!told ? name : fact.holds ? yes : no}
    >
      <Ticked>{fact?.detail ?? "Checking in your browser…"}</Ticked>
    </Row>
  );
}

interface ThreeFactsProps {
  /** Absent while they are being checked. */
  digests?: Fact;
  signature?: Fact;
  /** The receipt's file, and the server whose keys it is checked against. */
  file: string;
  origin: string;
}

/** Each fact stands alone: a sound signature over a changed body proves nothing, and neither shows a right verdict. */
export function ThreeFacts({ digests, signature, file, origin }: ThreeFactsProps) {
  const signed =
    digests?.holds === false ? "Signed by a published key, but not as it now reads" : "Signed by a published key";
  return (
    <ul aria-label="Verification" aria-live="polite" className="divide-y">
      <FactRow fact={digests} name="Digests" yes="The digests hold" no="The digests do not hold" />
      <FactRow fact={signature} name="Signature" yes={signed} no="Not signed by a key of this server" />
      <Row status="waiting" title="Replay is done offline">
        <p>A browser does not judge the evidence again. With the receipt's file, this checks all three facts:</p>
        <CodeBlock what="the replay command">{`assay rejudge ${fileWord(file)} --keys ${shellQuote(origin + KEYS_PATH)}`}</CodeBlock>
      </Row>
    </ul>
  );
}
