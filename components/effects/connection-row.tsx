"use client";

import { useRouter } from "next/navigation";
import { ADAPTER_TITLES } from "@/lib/effect/result";
import { api } from "@/lib/trpc-client";
import type { ConnectionView } from "@/server/services/effects/connections";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

export function ConnectionRow({ connection }: { connection: ConnectionView }) {
  const { id, name, adapter, url, repositories, hasSecret } = connection;
  const router = useRouter();
  const action = useAction();

  async function remove() {
    if (!confirm(`Delete ${name}? Its contracts stay, but can no longer be verified.`)) return;
    await api.deleteConnection.mutate({ connectionId: id });
    router.refresh();
  }

  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3 text-sm/6 sm:px-5">
      <div className="min-w-0 flex-1 basis-80 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-muted">
          {[ADAPTER_TITLES[adapter], url, repositories?.join(", "), hasSecret ? "secret stored" : "no secret"]
            .filter(Boolean)
            .join(" · ")}
        </p>
        <ErrorText>{action.error}</ErrorText>
      </div>
      <div className="flex gap-2">
        <CopyButton size="sm" text={id} label="Copy the id" what={`of ${name}`} />
        <Button size="sm" variant="danger" aria-label={`Delete ${name}`} onClick={() => action.run(remove)}>
          Delete
        </Button>
      </div>
    </div>
  );
}
