"use client";

import { PLANS } from "@/lib/plans";
import { api } from "@/lib/trpc-client";
import { Age } from "../ui/age";
import { ActionButton } from "./action-button";
import { deviceName } from "./device-name";
import { LeaveButton, ROLE_TITLES } from "./members";
import { Row, Rows } from "./row";
import type { Account, Answer } from "./types";
import { switchTo } from "./workspace-switcher";

export function SessionList({ sessions }: { sessions: Answer<"listSessions"> }) {
  return (
    <>
      <Rows label="Sign-ins">
        {sessions.map(({ id, agent, address, seenAt, current }) => (
          <Row
            key={id}
            title={deviceName(agent)}
            tags={[current && "This browser"]}
            detail={
              <>
                From {address} · last seen <Age of={seenAt} />
              </>
            }
          >
            {!current && (
              <ActionButton
                label="Revoke"
                what={`${deviceName(agent)} from ${address}`}
                act={() => api.revokeSessions.mutate({ sessionId: id })}
              />
            )}
          </Row>
        ))}
      </Rows>
      {sessions.length > 2 && <ActionButton label="Revoke all the others" act={() => api.revokeSessions.mutate({})} />}
    </>
  );
}

export function WorkspaceList({ workspace: open, workspaces }: Pick<Account, "workspace" | "workspaces">) {
  return (
    <Rows label="Your workspaces">
      {workspaces.map((workspace) => {
        const { id, name, plan, role } = workspace;
        return (
          <Row key={id} title={name} tags={[PLANS[plan].title, ROLE_TITLES[role], id === open.id && "Open"]}>
            {id !== open.id && <ActionButton label="Open" what={name} act={() => switchTo(id)} />}
            <LeaveButton workspace={workspace} />
          </Row>
        );
      })}
    </Rows>
  );
}
