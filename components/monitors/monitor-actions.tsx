"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { type MonitorState, monitorPath } from "@/lib/monitors/dashboard";
import { api } from "@/lib/trpc-client";
import { Button, ButtonLink } from "../ui/button";
import { ErrorText } from "../ui/field";
import { StatusMark } from "../ui/status-mark";
import { useAction } from "../ui/use-action";

export function MonitorActions({ monitorId, state }: { monitorId: string; state: MonitorState }) {
  const paused = state === "paused";
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [doing, setDoing] = useState<"run" | "pause">();

  function act(what: NonNullable<typeof doing>, action: () => Promise<unknown>) {
    if (busy) return;
    setDoing(what);
    void run(() => action().then(() => router.refresh()));
  }

  return (
    <div className="flex max-w-md flex-col gap-2 sm:items-end">
      <div className="flex gap-2">
        {!paused && state !== "maintenance" && (
          <Button
            variant="primary"
            aria-disabled={busy}
            onClick={() => act("run", () => api.runMonitor.mutate({ monitorId }))}
          >
            {busy && doing === "run" && <StatusMark status="running" className="text-paper!" />}
            Run now
          </Button>
        )}
        <Button
          aria-disabled={busy}
          onClick={() => act("pause", () => api.updateMonitor.mutate({ monitorId, paused: !paused }))}
        >
          {paused ? "Resume" : "Pause"}
        </Button>
        <ButtonLink href={`${monitorPath(monitorId)}/edit`}>Edit</ButtonLink>
      </div>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
