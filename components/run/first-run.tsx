"use client";

import { type ReactNode, useCallback, useEffect } from "react";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Page, PageHeader } from "../ui/page";
import { NoGrade } from "./no-grade";
import { RunProgress } from "./run-progress";
import { useRun } from "./use-run";

/** The browser starts the run, so that merely fetching the page, as a link preview does, sends no probes. */
export function FirstRun({ target, children }: { target: string; children?: ReactNode }) {
  const { steps = [], error, start } = useRun();
  const grade = useCallback(() => void start(() => api.startGrade.mutate({ target })), [start, target]);
  useEffect(grade, [grade]);

  if (error) return <NoGrade target={target} reason={error} action={<Button onClick={grade}>Try again</Button>} />;
  return (
    <Page narrow>
      <PageHeader eyebrow="Grading" title={target}>
        This takes a few seconds. The report opens when it is signed.
      </PageHeader>
      {children}
      <RunProgress steps={steps} mode="live" />
    </Page>
  );
}
