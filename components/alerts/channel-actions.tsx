"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Channel, Delivery } from "@/lib/alerts/channels";
import { api } from "@/lib/trpc-client";
import { ActionButton } from "../account/action-button";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { DeliveryOutcome } from "./delivery-log";

/** `children` describe the channel, beside its buttons. */
export function ChannelActions({ channel: { id, name }, children }: { channel: Channel; children: ReactNode }) {
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [tested, setTested] = useState<Delivery>();

  async function test() {
    setTested(undefined);
    setTested(await api.testChannel.mutate({ channelId: id }));
    router.refresh();
  }

  return (
    <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
      <div className="min-w-0 flex-1 basis-72">
        {children}
        <div role="status" className="*:mt-1">
          {tested && <DeliveryOutcome delivery={tested} />}
        </div>
        <ErrorText>{error}</ErrorText>
      </div>
      <div className="flex items-start gap-2">
        <Button size="sm" aria-disabled={busy} aria-label={`Send a test to ${name}`} onClick={() => busy || run(test)}>
          Send a test
        </Button>
        <ActionButton
          label="Delete"
          what={name}
          variant="danger"
          question={`Delete ${name}? It will get no more alerts.`}
          act={() => api.deleteChannel.mutate({ channelId: id })}
        />
      </div>
    </div>
  );
}
