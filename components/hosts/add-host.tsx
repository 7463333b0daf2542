"use client";

import { useRouter } from "next/navigation";
import type { FormEvent } from "react";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";
import { useAction } from "../ui/use-action";

export function AddHost() {
  const router = useRouter();
  const { busy, error, run } = useAction();

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    run(async () => {
      await api.addHost.mutate({ host: String(new FormData(form).get("host")) });
      form.reset();
      router.refresh();
    });
  }

  return (
    <form onSubmit={submit} className="max-w-xl">
      <Field label="Host" hint="You will get a line of text to publish, in DNS or in a file." error={error}>
        {(control) => (
          <div className="flex gap-2">
            <input {...control} {...VERBATIM} name="host" required placeholder="api.example.com" className="control" />
            <Button type="submit" variant="primary" aria-disabled={busy}>
              Add host
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}
