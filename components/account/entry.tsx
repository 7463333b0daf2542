import type { ReactNode } from "react";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Page } from "../ui/page";

interface EntryProps {
  title: string;
  lead?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that lead into an account. */
export function Entry({ title, lead, footer, children }: EntryProps) {
  return (
    <Page>
      <div className="mx-auto max-w-md space-y-6 sm:py-6">
        <header>
          <h1 className="font-serif text-3xl/tight tracking-tight">{title}</h1>
          {lead && <p className="mt-2 text-muted">{lead}</p>}
        </header>
        <Card className="space-y-4">{children}</Card>
        {footer && <p className="flex flex-wrap justify-between gap-x-6 gap-y-2 text-sm text-muted">{footer}</p>}
      </div>
    </Page>
  );
}

/** The command never holds the address, which may have characters that a shell would act on. */
export function NoMail({ command }: { command: string }) {
  return (
    <Notice title="This server sends no mail">
      Ask its operator for your link, which <code className="inline-code">{command}</code> prints.
    </Notice>
  );
}
