import type { Settings } from "./settings";

export interface Mail {
  to: string;
  subject: string;
  /** Plain text alone, so that nothing a user or a target wrote can become markup. */
  text: string;
  /** Stays the same when a message is sent again, so that a mailbox can drop the repeat. */
  messageId?: string;
}

/** Rejects when the SMTP server did not take the message. */
export type SendMail = (mail: Mail) => Promise<void>;

const TIMEOUT_MS = 15_000;

/** Undefined when no SMTP server is set. */
export async function openMail({ smtpUrl, mailFrom }: Settings): Promise<SendMail | undefined> {
  if (!smtpUrl) return undefined;
  const { default: nodemailer } = await import("nodemailer");
  const timeouts = { connectionTimeout: TIMEOUT_MS, greetingTimeout: TIMEOUT_MS, socketTimeout: TIMEOUT_MS };
  const url = new URL(smtpUrl);
  for (const [name, ms] of Object.entries(timeouts))
    if (!url.searchParams.has(name)) url.searchParams.set(name, `${ms}`);
  const transport = nodemailer.createTransport(url.href);
  return async ({ to, ...mail }) => {
    await transport.sendMail({ ...mail, from: mailFrom, to: { name: "", address: to } });
  };
}
