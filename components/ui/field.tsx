import { type ReactNode, useId } from "react";
import { StatusMark } from "./status-mark";
import { Ticked } from "./ticked";

interface ControlProps {
  id: string;
  "aria-invalid": true | undefined;
  "aria-describedby": string;
}

interface FieldProps {
  label: string;
  hideLabel?: boolean;
  hint?: ReactNode;
  /** Takes the place of the hint. */
  error?: string;
  /** Spread the argument on the input, textarea or select, and give that the `control` class. */
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hideLabel, hint, error, children }: FieldProps) {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1.5 block text-sm font-medium"}>
        {label}
      </label>
      {children({ id, "aria-invalid": error ? true : undefined, "aria-describedby": `${id}-note` })}
      <div id={`${id}-note`} className="mt-2 text-sm text-muted empty:hidden">
        {error ? <ErrorText>{error}</ErrorText> : hint}
      </div>
    </div>
  );
}

export function ErrorText({ children }: { children?: string }) {
  if (!children) return null;
  return (
    <p role="alert" className="flex gap-2 text-sm text-bad">
      <StatusMark status="fail" label="" className="mt-0.5" />
      <span>
        <Ticked>{children}</Ticked>
      </span>
    </p>
  );
}

/** For addresses and code, which a phone's keyboard must leave as typed. */
export const VERBATIM = { autoCapitalize: "none", autoCorrect: "off", spellCheck: false } as const;
