"use client";

import { type FormEvent, useState } from "react";
import { suitePath } from "@/lib/suite/stored";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { type Given, TextOrFile } from "./text-or-file";

const EXAMPLE = `$type: PinnedSpec
name: Orders API
version: 1
requirements: [{ id: health, kind: endpoint, method: GET, path: /health, expect: {} }]`;

export function AddSuite() {
  const [file, setFile] = useState<Given>({ text: "" });
  const { busy, error, run } = useAction();

  async function store() {
    if (file.text.trim() === "" && file.fileName === undefined) throw new Error("Paste a suite, or choose its file.");
    const { digest } = await api.createSuite.mutate({ specText: file.text });
    location.assign(suitePath(digest));
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!busy) run(store);
  }

  return (
    <form onSubmit={submit} aria-label="Add a suite" className="space-y-4">
      <TextOrFile what="the suite" placeholder={EXAMPLE} value={file} onChange={setFile} />
      <ErrorText>{error}</ErrorText>
      <Button type="submit" variant="primary" aria-disabled={busy}>
        Store and continue
      </Button>
    </form>
  );
}
