"use client";

import { useState } from "react";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";

/** It takes a click, because mail filters open the links in a message. */
export function EmailConsent({ token }: { token: string }) {
  const { busy, error, run } = useAction();
  const [answer, setAnswer] = useState<{ wanted: boolean }>();
  const say = (wanted: boolean) => run(async () => setAnswer(await api.answerAlertEmail.mutate({ token, wanted })));
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" disabled={busy} onClick={() => say(true)}>
          Send me alerts
        </Button>
        <Button disabled={busy} onClick={() => say(false)}>
          Do not send me alerts
        </Button>
      </div>
      <ErrorText>{error}</ErrorText>
      <div role="status">
        {answer && (
          <Notice status="pass">
            {answer.wanted ? "Alerts will come to your address." : "No alerts will come to your address."}
          </Notice>
        )}
      </div>
    </div>
  );
}
