import type { ComponentProps, ReactNode } from "react";
import type { Draft, DraftField } from "@/lib/monitors/draft";
import { cx } from "../../ui/cx";
import { Disclosure } from "../../ui/disclosure";
import { Field, VERBATIM } from "../../ui/field";
import type { Errors } from "./faults";

/** What each part of the form is given. */
export interface Form {
  draft: Draft;
  errors: Errors;
  change(part: Partial<Draft>): void;
}

type TextName = { [Name in DraftField]: Draft[Name] extends string ? Name : never }[DraftField];

interface ControlProps {
  form: Form;
  name: TextName;
  label: string;
  hint?: ReactNode;
}

const bound = ({ draft, change }: Form, name: TextName) => ({
  value: draft[name],
  onChange: ({ target }: { target: { value: string } }) => change({ [name]: target.value }),
});

export function TextField({
  form,
  name,
  label,
  hint,
  className,
  ...rest
}: ControlProps & Omit<ComponentProps<"input">, "form">) {
  return (
    <Field label={label} hint={hint} error={form.errors[name]}>
      {(control) => (
        <input
          {...control}
          {...VERBATIM}
          {...bound(form, name)}
          autoComplete="off"
          className={cx("control", className)}
          {...rest}
        />
      )}
    </Field>
  );
}

export function CodeField({ form, name, label, hint, placeholder }: ControlProps & { placeholder: string }) {
  return (
    <Field label={label} hint={hint} error={form.errors[name]}>
      {(control) => (
        <textarea
          {...control}
          {...VERBATIM}
          {...bound(form, name)}
          rows={4}
          placeholder={placeholder}
          className="control font-mono"
        />
      )}
    </Field>
  );
}

export function ChoiceField({ form, name, label, hint, children }: ControlProps & { children: ReactNode }) {
  return (
    <Field label={label} hint={hint} error={form.errors[name]}>
      {(control) => (
        <select {...control} {...bound(form, name)} className="control">
          {children}
        </select>
      )}
    </Field>
  );
}

/** Fields that most monitors leave alone. `gist` says how they stand, so that nobody has to open it to know. */
export function Fold({ title, gist, children }: { title: string; gist: (string | false)[]; children: ReactNode }) {
  const summary = (
    <span className="min-w-0 flex-1 gap-4 text-sm/6 sm:flex">
      <span className="block w-32 shrink-0 font-medium">{title}</span>{" "}
      <span className="block truncate text-muted">{gist.filter(Boolean).join(" · ")}</span>
    </span>
  );
  return (
    <Disclosure summary={summary}>
      <div className="space-y-5 px-4 pt-2 pb-5 sm:px-5">{children}</div>
    </Disclosure>
  );
}
