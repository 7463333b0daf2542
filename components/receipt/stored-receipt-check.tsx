"use client";

import { useEffect, useState } from "react";
import { messageOf } from "@/lib/errors";
import { receiptId } from "@/lib/receipt/format";
import type { Fact } from "@/lib/receipt/verify";
import { useSeen } from "../ui/use-seen";
import { checkInBrowser, fetchJson } from "./check-in-browser";
import { ThreeFacts } from "./three-facts";

type Checked = { digests: Fact; signature: Fact };

async function check(id: string): Promise<Checked> {
  try {
    const { receipt, digests, signature } = await checkInBrowser(await fetchJson(`/r/${id}.json`, "The receipt"));
    if (receiptId(receipt.digest) === id) return { digests, signature };
    return {
      digests: { holds: false, detail: "The file served is another receipt than this address names." },
      signature,
    };
  } catch (error) {
    return {
      digests: { holds: null, detail: messageOf(error) },
      signature: { holds: null, detail: "Not checked." },
    };
  }
}

/** A receipt can run to megabytes, so it is fetched only once its reader gets here. */
export function StoredReceiptCheck({ id, origin }: { id: string; origin: string }) {
  const { seen, watch } = useSeen();
  const [checked, setChecked] = useState<Checked>();
  useEffect(() => {
    if (seen) void check(id).then(setChecked);
  }, [seen, id]);
  return (
    <div ref={watch}>
      <ThreeFacts {...checked} file={`${id}.json`} origin={origin} />
    </div>
  );
}
