import { blankProvider, type Draft } from "@/lib/outcome/draft";
import type { Policy } from "@/lib/outcome/result";
import { DEFAULT_POLICY, MAX_PROVIDERS } from "@/lib/outcome/wording";
import { TextField } from "../account/action-form";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { AMOUNT, ProviderFields } from "./provider-fields";

const CONSTRAINTS: [keyof Policy, string][] = [
  ["minimum_agreement", "Must agree"],
  ["numeric_tolerance_percent", "Tolerance in %"],
  ["max_latency_ms", "Wait at most, in ms"],
  ["max_price_usd", "Highest price in USD"],
];

interface RequestFieldsProps {
  draft: Draft;
  privateNames: string[];
  onChange(draft: Draft): void;
}

export function RequestFields({ draft, privateNames, onChange }: RequestFieldsProps) {
  const { goal, providers, constraints } = draft;
  const change = (part: Partial<Draft>) => onChange({ ...draft, ...part });
  const nextKey = Math.max(...providers.map(({ key }) => key)) + 1;
  return (
    <Card flush className="*:p-4 sm:*:p-5">
      <TextField
        label="Goal"
        required={false}
        placeholder="Get a delivery quote"
        value={goal}
        onChange={({ target }) => change({ goal: target.value })}
      />
      {providers.map((provider, index) => (
        <div key={provider.key} className="relative">
          <fieldset className="min-w-0 space-y-4">
            <legend className="eyebrow">Provider {index + 1}</legend>
            <ProviderFields
              provider={provider}
              privateNames={privateNames}
              onChange={(part) => change({ providers: providers.with(index, { ...provider, ...part }) })}
            />
          </fieldset>
          {providers.length > 2 && (
            <Button
              size="sm"
              variant="quiet"
              className="absolute top-3 right-3"
              aria-label={`Remove provider ${index + 1}`}
              onClick={() => change({ providers: providers.toSpliced(index, 1) })}
            >
              Remove
            </Button>
          )}
        </div>
      ))}
      {providers.length < MAX_PROVIDERS && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-sm text-muted">
          <Button
            size="sm"
            className="text-ink"
            onClick={() => change({ providers: [...providers, blankProvider(nextKey)] })}
          >
            Add a provider
          </Button>
          Two to five, each on a domain of its own.
        </div>
      )}
      <div className="grid grid-cols-2 items-end gap-4 md:grid-cols-4">
        {CONSTRAINTS.map(([name, label]) => (
          <TextField
            key={name}
            label={label}
            {...AMOUNT}
            placeholder={String(DEFAULT_POLICY[name])}
            value={constraints[name] ?? ""}
            onChange={({ target }) => change({ constraints: { ...constraints, [name]: target.value } })}
          />
        ))}
      </div>
    </Card>
  );
}
