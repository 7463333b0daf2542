"use client";

import { SAMPLES } from "@/lib/grade/samples";
import { monitorPath, newMonitorPath } from "@/lib/monitors/dashboard";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { useAction } from "../ui/use-action";

const [SAMPLE] = SAMPLES;

async function monitorSample() {
  const sample = { name: `${SAMPLE.name} (sample)`, grade: SAMPLE.host, every: "1h", tags: ["sample"] };
  location.assign(monitorPath((await api.createMonitor.mutate(sample)).id));
}

export function FirstMonitor() {
  const { busy, error, run } = useAction();
  return (
    <Card flush>
      <form action={newMonitorPath()} className="mx-auto max-w-2xl space-y-5 border-0 px-4 py-10 sm:py-14">
        <div className="space-y-2 text-center">
          <h2 className="font-serif text-2xl tracking-tight">Watch your first API</h2>
          <p className="text-sm/6 text-muted">
            Assay calls it on a schedule, signs a receipt for every run, and tells you when it fails or changes.
          </p>
        </div>
        <Field label="The address to watch" hideLabel>
          {(control) => (
            <div className="flex gap-2 max-sm:flex-col">
              <input
                {...control}
                {...VERBATIM}
                name="url"
                inputMode="url"
                placeholder="https://api.example.com/health"
                className="control min-h-13 px-4 font-mono text-base"
              />
              <Button type="submit" variant="primary" size="lg">
                Add a monitor
              </Button>
            </div>
          )}
        </Field>
      </form>
      <div className="grid border-t text-sm/6 *:space-y-2.5 *:p-4 max-sm:divide-y sm:grid-cols-2 sm:divide-x sm:*:p-5">
        <div>
          <h2 className="font-medium">No API at hand?</h2>
          <p className="text-muted">
            {SAMPLE.name} is a made-up one that comes with Assay. It can be graded every hour.
          </p>
          <Button aria-disabled={busy} onClick={() => busy || run(monitorSample)}>
            Monitor the sample
          </Button>
          <ErrorText>{error}</ErrorText>
        </div>
        <div>
          <h2 className="font-medium">Many to add?</h2>
          <p className="text-muted">
            List them in a file, and apply it with a full{" "}
            <a href="/dashboard/keys" className="link">
              API key
            </a>
            .
          </p>
          <CodeBlock what="the command">assay apply monitors.yaml</CodeBlock>
        </div>
      </div>
    </Card>
  );
}
