import type { FormEvent } from "react";
import { Field, VERBATIM } from "../ui/field";

export interface Question {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
}

export type Answers = Record<string, string | undefined>;

export function Questions({ questions }: { questions: Question[] }) {
  return questions.map(({ label, hint, ...input }) => (
    <Field key={input.name} label={input.required ? label : `${label} (optional)`} hint={hint}>
      {(control) => (
        <input
          {...control}
          {...VERBATIM}
          {...input}
          {...(input.name === "secret" ? { type: "password", autoComplete: "new-password" } : { autoComplete: "off" })}
          className="control"
        />
      )}
    </Field>
  ));
}

interface ChoiceProps {
  label: string;
  value: string;
  choices: [value: string, title: string][];
  onChoose(value: string): void;
}

export function Choice({ label, value, choices, onChoose }: ChoiceProps) {
  return (
    <Field label={label}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChoose(event.target.value)} className="control">
          {choices.map(([each, title]) => (
            <option key={each} value={each}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** What was filled in. The browser is kept from sending the form itself. */
export function answersOf(event: FormEvent<HTMLFormElement>): Answers {
  event.preventDefault();
  const filled = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(filled.filter(([, value]) => value !== ""));
}
