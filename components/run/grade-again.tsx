"use client";

import type { ReactNode } from "react";
import type { GradeInput } from "@/lib/grade/result";
import type { RunView } from "@/lib/grade/views";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Ticked } from "../ui/ticked";
import { RunProgress } from "./run-progress";
import { useRun } from "./use-run";

interface GradeAgainProps {
  input: GradeInput;
  /** The heading that the button stands beside. */
  children: ReactNode;
}

function repeat({ mode, target, spec, query, tag }: GradeInput): Promise<RunView> {
  if (mode === "document") return api.scoreDocument.mutate({ document: { url: target }, query, tag });
  return api.startGrade.mutate({ target, refresh: true, document: spec ? { url: spec } : undefined });
}

export function GradeAgain({ input, children }: GradeAgainProps) {
  const { steps, error, start } = useRun();

  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-end gap-x-8 gap-y-4 *:first:flex-1 *:first:basis-96">
        {children}
        <Button aria-disabled={Boolean(steps)} onClick={() => steps || start(() => repeat(input))}>
          Grade again
        </Button>
      </div>
      {error && (
        <Notice status="warning">
          <p role="alert">
            <Ticked>{error}</Ticked>
          </p>
        </Notice>
      )}
      {steps && <RunProgress steps={steps} mode={input.mode} />}
    </div>
  );
}
