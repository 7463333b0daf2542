import type { ReactNode } from "react";
import { Problem } from "@/lib/errors";
import type { GradeInput } from "@/lib/grade/result";
import type { RunView } from "@/lib/grade/views";
import { Button } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";
import { RunProgress } from "./run-progress";
import { useRun } from "./use-run";

interface LineFormProps {
  label: string;
  placeholder: string;
  hint: ReactNode;
  verb: string;
  mode: GradeInput["mode"];
  /** Where the form goes when there is no JavaScript. */
  action?: string;
  begin: (address: string) => Promise<RunView>;
}

/** One address and a button, with the run's progress below. */
export function LineForm({ label, placeholder, hint, verb, mode, action, begin }: LineFormProps) {
  const { steps, error, start } = useRun();
  const missing = new Problem("bad-input", `Give an address, such as ${placeholder}.`);
  return (
    <form
      action={action}
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const address = String(new FormData(event.currentTarget).get("target")).trim();
        if (!steps) void start(() => (address ? begin(address) : Promise.reject(missing)));
      }}
    >
      <Field label={label} hideLabel hint={hint} error={error}>
        {(control) => (
          <div className="flex gap-2">
            <input
              {...control}
              {...VERBATIM}
              name="target"
              inputMode="url"
              enterKeyHint="go"
              placeholder={placeholder}
              className="control min-h-13 px-4 font-mono text-base"
            />
            <Button type="submit" variant="primary" size="lg" aria-disabled={Boolean(steps)}>
              {verb}
            </Button>
          </div>
        )}
      </Field>
      {steps && <RunProgress steps={steps} mode={mode} />}
    </form>
  );
}
