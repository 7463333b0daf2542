"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, useState } from "react";
import { CHANNEL_TITLES, CHANNEL_TYPES, type ChannelType, PAGERDUTY_ENDPOINTS } from "@/lib/alerts/channels";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";

interface Question {
  name: "address" | "url" | "routingKey";
  label: string;
  hint: string;
  placeholder?: string;
  optional?: true;
}

const QUESTIONS: Record<ChannelType, Question[]> = {
  email: [
    {
      name: "address",
      label: "Email address",
      hint: "An address that is not a member's is first asked to agree. Leave it empty for the workspace's owners.",
      optional: true,
    },
  ],
  slack: [
    {
      name: "url",
      label: "Incoming webhook URL",
      hint: "From the Incoming Webhooks page of a Slack app. It is stored encrypted, and never shown again.",
      placeholder: "https://hooks.slack.com/services/…",
    },
  ],
  pagerduty: [
    {
      name: "routingKey",
      label: "Integration key",
      hint: "From a service's Events API v2 integration. It is stored encrypted, and never shown again.",
    },
    {
      name: "url",
      label: "Endpoint",
      hint: `For an account in the EU region: ${PAGERDUTY_ENDPOINTS.EU}`,
      placeholder: PAGERDUTY_ENDPOINTS.US,
      optional: true,
    },
  ],
  webhook: [
    {
      name: "url",
      label: "URL",
      hint: "Assay posts JSON to it, signed by Standard Webhooks. It is stored encrypted, and never shown again.",
      placeholder: "https://example.com/hooks/assay",
    },
  ],
};

export function AddChannel() {
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [type, setType] = useState<ChannelType>("slack");
  const [added, setAdded] = useState<{ name: string; obstacle: string | null; signingSecret: string | null }>();

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    const typed = (name: string) => String(data.get(name) ?? "").trim() || undefined;
    const answers = Object.fromEntries(QUESTIONS[type].map(({ name }) => [name, typed(name)]));
    run(async () => {
      setAdded(await api.createChannel.mutate({ type, name: typed("name") ?? CHANNEL_TITLES[type], ...answers }));
      for (const input of form.querySelectorAll("input")) input.value = "";
      router.refresh();
    });
  }

  return (
    <Card>
      <form onSubmit={submit} method="post" className="space-y-5">
        <div className="grid gap-5 sm:grid-cols-2">
          <Field label="Type">
            {(control) => (
              <select
                {...control}
                value={type}
                onChange={({ target }) => setType(target.value as ChannelType)}
                className="control"
              >
                {CHANNEL_TYPES.map((each) => (
                  <option key={each} value={each}>
                    {CHANNEL_TITLES[each]}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <Field label="Name">
            {(control) => (
              <input
                {...control}
                name="name"
                maxLength={80}
                autoComplete="off"
                placeholder={CHANNEL_TITLES[type]}
                className="control"
              />
            )}
          </Field>
        </div>
        {QUESTIONS[type].map(({ name, label, hint, placeholder, optional }) => (
          <Field key={`${type} ${name}`} label={label} hint={hint}>
            {(control) => (
              <input
                {...control}
                {...VERBATIM}
                {...{ name, placeholder }}
                required={!optional}
                autoComplete="off"
                className="control"
              />
            )}
          </Field>
        ))}
        <ErrorText>{error}</ErrorText>
        <Button type="submit" variant="primary" disabled={busy}>
          Add channel
        </Button>
      </form>
      <div role="status" className="*:mt-5">
        {added && (
          <Notice status="pass" title={`Added ${added.name}`}>
            {added.signingSecret ? (
              <div className="space-y-2">
                <p>Copy its signing secret now. It is not shown again.</p>
                <CodeBlock what="the signing secret">{added.signingSecret}</CodeBlock>
              </div>
            ) : (
              (added.obstacle ?? "Send it a test to see that it works.")
            )}
          </Notice>
        )}
      </div>
    </Card>
  );
}
