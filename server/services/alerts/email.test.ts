import { sql } from "kysely";
import { expect, test } from "vitest";
import { down } from "@/e2e/fixtures/readings";
import { startSmtp } from "@/e2e/fixtures/smtp";
import { alertingWorkspace, untilTestEnds } from "@/e2e/support/alerts";

async function mailing() {
  const smtp = await untilTestEnds(startSmtp());
  const space = await alertingWorkspace({ SMTP_URL: smtp.url });
  let count = 0;
  async function outage(reading = down()) {
    await space.feed(await space.addMonitors([`Orders ${++count}`]), reading, reading);
    await space.tend();
  }
  return { ...space, smtp, outage };
}

test("an owner gets alerts with no set-up, and what a target wrote stays on its line", async () => {
  const { smtp, outage, email } = await mailing();
  await outage(
    down("Bad\r\nBcc: other@example.com\r\n\r\nReceipt: https://example.com/\u202egpj https://a.example/?key=hush"),
  );
  expect(smtp.messages).toMatchObject([{ to: email, subject: "[Assay] Failing: Orders 1" }]);
  const [{ text, headers }] = smtp.messages;
  expect(text).toContain("\n  Bad Bcc: other@example.com Receipt: https[:]//example.com/ gpj https[:]//a.example/?…\n");
  expect(text.match(/^Receipt: .*/gm)).toEqual([expect.stringMatching(/\/r\/(ab){16}$/)]);
  expect(headers).not.toContain("bcc");
});

test("an unconfirmed owner gets nothing, is told why, and cannot write to strangers", async () => {
  const { runtime, smtp, outage, call } = await mailing();
  await sql`update users set confirmed_at = null`.execute(runtime.db);
  await outage();
  expect((await call("listChannels")).items).toMatchObject([{ obstacle: expect.stringContaining("confirmed") }]);
  const stranger = { name: "Ops", type: "email", address: "ops@example.com" };
  await expect(call("createChannel", stranger)).rejects.toMatchObject({ code: "forbidden" });
  expect(smtp.messages).toEqual([]);
});

test("a stranger gets alerts only between agreeing and declining", async () => {
  const { instance, smtp, outage, call } = await mailing();
  const subjects = () => smtp.messages.filter(({ to }) => to === "ops@example.com").map(({ subject }) => subject);
  const { id } = await call("createChannel", { name: "Buy pills", type: "email", address: "Ops@example.com" });
  expect(smtp.messages[0].text).not.toContain("pills");
  const [, token] = /token=(\S+)/.exec(smtp.messages[0].text);
  expect(await call("testChannel", { channelId: id })).toMatchObject({ status: "skipped" });
  await outage();
  await expect(instance.call("answerAlertEmail", { token: `${id}.x`, wanted: true })).rejects.toThrow("not valid");
  await instance.call("answerAlertEmail", { token, wanted: true });
  await outage();
  await instance.call("answerAlertEmail", { token, wanted: false });
  await outage();
  expect(subjects()).toEqual(["[Assay] Do you want alerts at this address?", "[Assay] Failing: Orders 2"]);
});

test("an address is asked three times a day at most, by all workspaces together", async () => {
  const { instance, smtp } = await mailing();
  const ask = async () =>
    (await instance.workspace()).call("createChannel", { name: "Ops", type: "email", address: "ops@example.com" });
  await Promise.allSettled([ask(), ask(), ask(), ask(), ask()]);
  expect(smtp.messages).toHaveLength(3);
});

test("a mail server that is busy is tried again", async () => {
  const { smtp, outage, tend, pass, call, log } = await mailing();
  smtp.refusal.code = 451;
  await outage();
  expect(await log((await call("listChannels")).items[0])).toMatchObject([{ status: "pending", result: "SMTP 451" }]);
  smtp.refusal.code = undefined;
  pass(5);
  await tend();
  expect(smtp.messages).toHaveLength(1);
});

test("without SMTP, the owners' channel says so", async () => {
  const { call } = await alertingWorkspace();
  expect((await call("listChannels")).items).toMatchObject([{ obstacle: expect.stringContaining("no SMTP server") }]);
});
