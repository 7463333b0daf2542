"use client";

import { useRef, useState } from "react";
import { Problem } from "@/lib/errors";
import { arrayOf, objectOf, parseJson, textOf } from "@/lib/json";
import type { Verification } from "@/lib/receipt/verify";
import { Card } from "../ui/card";
import { FileDrop } from "../ui/file-drop";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { checkInBrowser } from "./check-in-browser";
import { ReceiptFacts } from "./receipt-facts";
import { ThreeFacts } from "./three-facts";

function Conclusion({ digests, signature, receipt }: Verification) {
  if (!digests.holds) {
    return (
      <Notice status="fail" title="This receipt was changed">
        Rely on nothing that it says.
      </Notice>
    );
  }
  if (!signature.holds) {
    return (
      <Notice status="warning" title="This server does not vouch for it">
        Anyone can write a receipt whose digests hold. If another server issued it, check it against that server's keys.
      </Notice>
    );
  }
  const { grade, score, target, mode, notices } = objectOf(receipt.body.result);
  return (
    <Notice status="pass" title="This server issued it, and it is unchanged">
      {textOf(grade) &&
        `It records grade ${grade}, with a score of ${score}, for ${mode === "document" ? "the supplied document " : ""}${target}. `}
      {arrayOf(notices).join(" ")}
    </Notice>
  );
}

export function VerifyFile() {
  const [checked, setChecked] = useState<Verification & { file: string }>();
  const { busy, error, run } = useAction();
  const latest = useRef<File>(undefined);

  async function check(file: File) {
    latest.current = file;
    setChecked(undefined);
    const value = parseJson(await file.text());
    if (value === undefined) throw new Problem("bad-input", "This is not an Assay receipt: it is not JSON.");
    const verification = await checkInBrowser(value);
    if (latest.current === file) setChecked({ ...verification, file: file.name });
  }

  return (
    <div className="space-y-4">
      <FileDrop
        label="The receipt's file"
        hint={busy ? "Checking…" : "The file stays in your browser."}
        error={error}
        onFile={(file) => run(() => check(file))}
      />
      <div role="status">{checked && <Conclusion {...checked} />}</div>
      {checked && (
        <>
          <Card flush>
            <ThreeFacts {...checked} origin={location.origin} />
          </Card>
          <Card>
            <h2 className="eyebrow mb-3">What the file says</h2>
            <ReceiptFacts {...checked.receipt} />
          </Card>
        </>
      )}
    </div>
  );
}
