import { withReturn } from "@/lib/accounts/paths";
import { newMonitorPath } from "@/lib/monitors/dashboard";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";

/** It is the same for every reader, as a cached page must be. Sign-up passes on whoever is signed in already. */
export function MonitorInvitation({ host }: { host: string }) {
  return (
    <Card className="flex flex-wrap items-center gap-x-8 gap-y-3">
      <p className="min-w-0 flex-1 basis-80 text-sm/6 text-muted">
        <strong className="font-semibold text-ink">A grade holds for one moment.</strong> Assay can grade this API on a
        schedule, and tell you when it gets worse or its contract breaks.
      </p>
      <ButtonLink href={withReturn("/sign-up", newMonitorPath({ grade: host }))} rel="nofollow">
        Monitor this API
      </ButtonLink>
    </Card>
  );
}
