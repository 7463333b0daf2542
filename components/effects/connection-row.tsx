"use client";

import { ADAPTER_TITLES } from "@/lib/effect/result";
import { api } from "@/lib/trpc-client";
import type { ConnectionView } from "@/server/services/effects/connections";
import { ActionButton } from "../account/action-button";
import { CopyButton } from "../ui/copy-button";

export function ConnectionRow({ connection }: { connection: ConnectionView }) {
  const { id, name, adapter, url, repositories, hasSecret } = connection;

  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3 text-sm/6 sm:px-5">
      <div className="min-w-0 flex-1 basis-80 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-muted">
          {[ADAPTER_TITLES[adapter], url, repositories?.join(", "), hasSecret ? "secret stored" : "no secret"]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      <div className="flex gap-2">
        <CopyButton size="sm" text={id} label="Copy the id" what={`of ${name}`} />
        <ActionButton
          label="Delete"
          what={name}
          variant="danger"
          question={`Delete ${name}? Its contracts stay, but can no longer be verified.`}
          act={() => api.deleteConnection.mutate({ connectionId: id })}
        />
      </div>
    </div>
  );
}
