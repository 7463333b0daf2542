import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { Page, PageHeader } from "../ui/page";
import { Ticked } from "../ui/ticked";

export function NoGrade({ target, reason, action }: { target: string; reason: string; action?: ReactNode }) {
  return (
    <Page narrow>
      <PageHeader eyebrow="No grade" title={target || "No address"} />
      <div className="space-y-5">
        <Notice status="fail">
          <p role="alert" className="text-base/6">
            <Ticked>{reason}</Ticked>
          </p>
        </Notice>
        <p className="flex flex-wrap gap-2">
          <ButtonLink href="/" variant="primary">
            Grade another API
          </ButtonLink>
          {action}
        </p>
      </div>
    </Page>
  );
}
