import { type FormEvent, useState } from "react";
import { gradePath } from "@/lib/grade/views";
import { api } from "@/lib/trpc-client";
import type { HostView } from "@/server/services/hosts/rows";
import { Button } from "../ui/button";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { useAction } from "../ui/use-action";

export function PublicPageForm({ host: { id, host, contractUrl, unlisted } }: { host: HostView }) {
  const { busy, error, run } = useAction();
  const [saved, setSaved] = useState<HostView>();

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const choices = { contractUrl: String(data.get("contractUrl")).trim() || null, unlisted: data.has("unlisted") };
    setSaved(undefined);
    run(async () => setSaved(await api.updateHost.mutate({ hostId: id, ...choices })));
  }

  return (
    <form onSubmit={submit} aria-label={`The public page of ${host}`} className="space-y-4 p-4 sm:p-5">
      <Field label="Contract for its public page" hint="Leave it empty, and Assay looks for one on the host.">
        {(control) => (
          <input
            {...control}
            {...VERBATIM}
            name="contractUrl"
            defaultValue={contractUrl ?? ""}
            placeholder={`https://${host}/openapi.json`}
            className="control"
          />
        )}
      </Field>
      <label className="flex gap-2 text-sm">
        <input
          type="checkbox"
          name="unlisted"
          defaultChecked={unlisted}
          className="mt-0.5 size-4 shrink-0 accent-ink"
        />
        Unlist its public page, with its badge, and allow no new public grade
      </label>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <Button type="submit" aria-disabled={busy}>
          Save
        </Button>
        <ErrorText>{error}</ErrorText>
        <p role="status" className="text-sm">
          {saved?.unlisted && "Saved. The page is unlisted."}
          {saved?.unlisted === false && (
            <>
              Saved.{" "}
              <a href={gradePath(host)} className="link">
                Open the page
              </a>{" "}
              and grade it again to use this.
            </>
          )}
        </p>
      </div>
    </form>
  );
}
