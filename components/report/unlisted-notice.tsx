"use client";

import { useEffect, useState } from "react";
import { formatDate } from "@/lib/format";
import { api } from "@/lib/trpc-client";
import { deleteLink, findDeleteToken } from "../run/delete-tokens";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { ErrorText } from "../ui/field";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";

function Deletion({ receiptId, token }: { receiptId: string; token: string }) {
  const [asking, setAsking] = useState(false);
  const { busy, error, run } = useAction();

  async function remove() {
    await api.deleteReport.mutate({ receiptId, token });
    location.replace("/deleted");
  }

  return (
    <div className="mt-2 flex flex-wrap items-center gap-2">
      <Button size="sm" aria-expanded={asking} onClick={() => setAsking(!asking)}>
        {asking ? "Keep it" : "Delete this report"}
      </Button>
      {asking ? (
        <Button size="sm" variant="danger" aria-disabled={busy} onClick={() => busy || run(remove)}>
          Delete it and its receipt for good
        </Button>
      ) : (
        <CopyButton size="sm" text={deleteLink(receiptId, token)} label="Copy the delete link" />
      )}
      <ErrorText>{error}</ErrorText>
    </div>
  );
}

export function UnlistedNotice({
  receiptId,
  why,
  expiresAt,
}: {
  receiptId: string;
  why: string;
  expiresAt: string | null;
}) {
  const [token, setToken] = useState<string | null>(null);
  useEffect(() => {
    const find = () => setToken(findDeleteToken(receiptId));
    find();
    addEventListener("hashchange", find);
    return () => removeEventListener("hashchange", find);
  }, [receiptId]);
  return (
    <Notice>
      <p>
        <strong className="font-semibold">This report is unlisted,</strong> because {why}. Anyone with its link can read
        it and all its evidence, the contract included{expiresAt && `, until it is deleted on ${formatDate(expiresAt)}`}
        .
      </p>
      {token && <Deletion receiptId={receiptId} token={token} />}
    </Notice>
  );
}
