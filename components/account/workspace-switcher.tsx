"use client";

import { PLANS } from "@/lib/plans";
import { api } from "@/lib/trpc-client";
import { ActionButton } from "./action-button";
import { goTo } from "./session";
import type { Account } from "./types";

export const switchTo = (workspaceId: string) =>
  api.switchWorkspace.mutate({ workspaceId }).then(() => goTo("/dashboard"));

export function WorkspaceSwitcher({ workspace, workspaces }: Pick<Account, "workspace" | "workspaces">) {
  const others = workspaces.filter(({ id }) => id !== workspace.id);
  return (
    <div className="flex min-w-0 items-center gap-2 text-sm">
      <span className="truncate font-semibold">{workspace.name}</span>
      <span className="tag shrink-0">{PLANS[workspace.plan].title}</span>
      {others.length > 0 && (
        <details className="shrink-0">
          <summary className="link cursor-pointer list-none p-1 text-muted">Switch</summary>
          <div className="absolute left-4 z-10 mt-2 w-72 rounded-lg border bg-surface p-1 shadow-lg sm:left-6">
            {others.map(({ id, name }) => (
              <ActionButton
                key={id}
                label={name}
                variant="quiet"
                size="md"
                className="w-full justify-start text-left"
                act={() => switchTo(id)}
              />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
