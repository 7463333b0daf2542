"use client";

import { useRouter } from "next/navigation";
import { readingOf } from "@/lib/outcome/draft";
import { api } from "@/lib/trpc-client";
import type { PrivateProvider } from "@/server/services/outcomes/provider-rows";
import { ActionButton } from "../account/action-button";
import { ActionForm, SelectField, TextField } from "../account/action-form";
import { VERBATIM } from "../ui/field";
import { ReadingFields } from "./provider-fields";

export function PrivateProviderRow({ provider, hasCredential }: { provider: PrivateProvider; hasCredential: boolean }) {
  const { id, name, url, credential, resultPath: path, priceUsd: price = 0 } = provider;
  return (
    <div className="flex items-center justify-between gap-4 px-4 py-3 text-sm/6 sm:px-5">
      <div className="min-w-0">
        <p className="flex flex-wrap items-baseline gap-x-3">
          <span className="font-medium">{name}</span>
          <span className="font-mono text-[0.8125rem] break-all">{url}</span>
        </p>
        <p className="break-words text-muted">
          {path || "The whole reply"} · ${price} · with {credential}
          {!hasCredential && <span className="text-bad">, which has been deleted</span>}
        </p>
      </div>
      <ActionButton
        label="Delete"
        what={name}
        variant="danger"
        question={`Delete ${name}? Outcomes and monitors that name it will no longer run.`}
        act={() => api.deletePrivateProvider.mutate({ providerId: id })}
      />
    </div>
  );
}

export function PrivateProviderForm({ credentials }: { credentials: { name: string; origin: string }[] }) {
  const router = useRouter();

  async function register(value: (name: string) => string) {
    const {
      name,
      result_path: resultPath,
      expected_schema: expectedSchema,
      price_usd: priceUsd,
    } = readingOf({
      name: value("name"),
      path: value("path"),
      schema: value("schema"),
      price: value("price"),
    });
    await api.createPrivateProvider.mutate({
      name,
      resultPath,
      expectedSchema,
      priceUsd,
      url: value("url"),
      credential: value("credential"),
    });
    router.refresh();
  }

  const options = Object.fromEntries(credentials.map(({ name, origin }) => [name, `${name} (${origin})`]));
  return (
    <ActionForm label="Register" act={register} clears>
      <TextField label="Name" name="name" maxLength={64} />
      <TextField label="URL" name="url" type="url" placeholder="https://" {...VERBATIM} />
      <SelectField label="Credential" name="credential" options={options} />
      <ReadingFields bind={(name) => ({ name })} />
    </ActionForm>
  );
}
