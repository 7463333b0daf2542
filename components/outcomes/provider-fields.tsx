import type { ComponentProps } from "react";
import type { ProviderDraft } from "@/lib/outcome/draft";
import { TextField } from "../account/action-form";
import { Field, VERBATIM } from "../ui/field";

export const OPTIONAL = { required: false, ...VERBATIM } as const;
export const AMOUNT = { required: false, type: "number", min: 0, step: "any" } as const;

type Bind = (field: "path" | "schema" | "price") => ComponentProps<"input">;

/** How a provider's reply is read, for one in a request and for a private one alike. */
export function ReadingFields({ bind }: { bind: Bind }) {
  return (
    <div className="grid gap-4 sm:grid-cols-[minmax(0,2fr)_minmax(0,2fr)_minmax(0,1fr)]">
      <TextField label="Result path" placeholder="quote.amount_usd" {...OPTIONAL} {...bind("path")} />
      <TextField label="Expected schema" placeholder='{"type": "number"}' {...OPTIONAL} {...bind("schema")} />
      <TextField label="Price in USD" {...AMOUNT} {...bind("price")} />
    </div>
  );
}

interface ProviderFieldsProps {
  provider: ProviderDraft;
  privateNames: string[];
  onChange(change: Partial<ProviderDraft>): void;
}

export function ProviderFields({ provider, privateNames, onChange }: ProviderFieldsProps) {
  const { isPrivate, name } = provider;
  const bind = (field: "name" | "url" | Parameters<Bind>[0]): ComponentProps<"input"> => ({
    value: provider[field],
    onChange: ({ target }) => onChange({ [field]: target.value }),
  });
  const choices = [...new Set([...privateNames, ...(isPrivate ? [name] : [])])];
  return (
    <>
      {choices.length > 0 && (
        <Field
          label="Source"
          hint={isPrivate && "Called with its stored credential. What you leave empty below is as it was registered."}
        >
          {(control) => (
            <select
              {...control}
              className="control"
              value={isPrivate ? name : ""}
              onChange={({ target: { value } }) => onChange({ isPrivate: value !== "", name: value })}
            >
              <option value="">A public address</option>
              {choices.map((each) => (
                <option key={each} value={each}>
                  {each} (private)
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {!isPrivate && (
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_minmax(0,4fr)]">
          <TextField label="Name" maxLength={64} {...bind("name")} />
          <TextField label="URL" type="url" placeholder="https://" {...VERBATIM} {...bind("url")} />
        </div>
      )}
      <ReadingFields bind={bind} />
    </>
  );
}
