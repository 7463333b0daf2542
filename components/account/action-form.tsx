"use client";

import { type ComponentProps, type ReactNode, useState, useSyncExternalStore } from "react";
import { PASSWORD_LENGTH } from "@/lib/accounts/rules";
import { Button, type ButtonLook } from "../ui/button";
import { cx } from "../ui/cx";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { useAction } from "../ui/use-action";

const never = () => () => {};

interface ActionFormProps extends Pick<ButtonLook, "variant"> {
  label: string;
  /** What it gives is shown below the form. */
  act(value: (name: string) => string): Promise<ReactNode> | Promise<void>;
  /** Empties the fields after it has worked. */
  clears?: boolean;
  /** Fields and button in one row, where there is room. */
  row?: boolean;
  children?: ReactNode;
}

export function ActionForm({ label, variant = "primary", act, clears, row, children }: ActionFormProps) {
  const { busy, error, run } = useAction();
  const [outcome, setOutcome] = useState<ReactNode>();
  // Until React takes over, the browser would put the fields, passwords included, in the address.
  const ready = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );

  async function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    setOutcome(undefined);
    setOutcome((await act((name) => String(data.get(name) ?? ""))) ?? undefined);
    if (clears) form.reset();
  }

  return (
    <form
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!busy) run(() => submit(form));
      }}
    >
      <div className={cx("flex flex-col gap-4", row && "sm:flex-row sm:items-end sm:*:first:flex-1")}>
        {children}
        <div>
          <Button type="submit" variant={variant} disabled={!ready} aria-disabled={busy || undefined}>
            {label}
          </Button>
        </div>
      </div>
      <div aria-live="polite" className="*:mt-4">
        <ErrorText>{error}</ErrorText>
        {outcome}
      </div>
    </form>
  );
}

export function TextField({ label, hint, ...input }: { label: string; hint?: string } & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input required className="control" {...control} {...input} />}
    </Field>
  );
}

export const EmailField = (props: Partial<ComponentProps<typeof TextField>>) => (
  <TextField label="Email" name="email" type="email" autoComplete="username" {...VERBATIM} {...props} />
);

export const PasswordField = ({ label = "Password", name = "password" }) => (
  <TextField label={label} name={name} type="password" autoComplete="current-password" />
);

export const NewPasswordField = ({ label = "New password" }) => (
  <TextField
    label={label}
    name="password"
    type="password"
    autoComplete="new-password"
    minLength={PASSWORD_LENGTH.least}
    hint={`At least ${PASSWORD_LENGTH.least} characters.`}
  />
);

export function SelectField({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: Record<string, string>;
}) {
  return (
    <Field label={label}>
      {(control) => (
        <select name={name} className="control" {...control}>
          {Object.entries(options).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
