import { sql } from "kysely";
import { Webhook } from "standardwebhooks";
import { expect, test, vi } from "vitest";
import { down, up } from "@/e2e/fixtures/readings";
import { startReceiver, startSlackStandIn } from "@/e2e/fixtures/receivers";
import { alertingWorkspace, untilTestEnds } from "@/e2e/support/alerts";
import { sendAlerts } from "./send";
import { pruneAlerts } from "./tend";

async function hooked(variables = {}) {
  const space = await alertingWorkspace(variables);
  const receiver = await untilTestEnds(startReceiver());
  const url = `${receiver.url}/pathsecret`;
  const channel = await space.call("createChannel", { name: "Hook", type: "webhook", url });
  return { ...space, receiver, channel, monitors: await space.addMonitors(["Orders"]) };
}

test("a webhook is signed, retried under one id, and never told of recovery first", async () => {
  const { feed, tend, pass, log, monitors, receiver, channel } = await hooked();
  receiver.control.answer = { status: 500, body: "internal detail" };
  await feed(monitors, down(), down(), up(), up());
  await tend();
  await tend();
  expect(receiver.requests).toHaveLength(1);
  expect(await log(channel)).toMatchObject([{ attempts: 0 }, { status: "pending", attempts: 1, result: "HTTP 500" }]);

  receiver.control.answer = undefined;
  pass(5);
  await tend();
  const verified = receiver.requests.map(({ body, headers }) =>
    new Webhook(channel.signingSecret).verify(body, headers),
  );
  expect(verified.map(({ type }) => type)).toEqual(["incident.opened", "incident.opened", "incident.closed"]);
  expect(verified[0].data).toMatchObject({
    lines: ["Answered 500, not 200.", "The last 2 runs failed."],
    receipt: { url: expect.stringMatching(/\/r\/(ab){16}$/) },
    monitor: { name: "Orders" },
  });
  const [first, again, closed] = receiver.requests.map(({ headers }) => headers["webhook-id"]);
  expect([again === first, closed === first]).toEqual([true, false]);
});

test("waits double, and it gives up after three days", async () => {
  const { runtime, feed, tend, pass, log, monitors, receiver, channel } = await hooked();
  receiver.control.answer = { status: 503 };
  await feed(monitors, down(), down());
  for (const seconds of [5, 10, 20]) {
    await tend();
    expect(Date.parse((await log(channel))[0].nextAttemptAt) - runtime.now()).toBe(seconds * 1000);
    pass(seconds);
  }
  pass(3 * 86_400);
  await tend();
  expect(await log(channel)).toMatchObject([{ status: "failed", attempts: 4 }]);

  pass(31 * 86_400);
  await pruneAlerts(runtime);
  expect(await log(channel)).toHaveLength(1);
  await feed(monitors, up(), up());
  await pruneAlerts(runtime);
  expect(await log(channel)).toMatchObject([{ event: "closed" }]);
});

test("410 disables a channel, until a test gets through", async () => {
  const { feed, tend, call, log, monitors, receiver, channel } = await hooked();
  const obstacle = async () => (await call("listChannels")).items[0].obstacle;
  receiver.control.answer = { status: 410 };
  await feed(monitors, down(), down(), up(), up());
  await tend();
  expect(receiver.requests).toHaveLength(1);
  expect(await log(channel)).toMatchObject([{ status: "skipped" }, { status: "failed" }]);
  expect(await obstacle()).toContain("410");
  receiver.control.answer = undefined;
  expect(await call("testChannel", { channelId: channel.id })).toMatchObject({ status: "sent", result: "HTTP 204" });
  expect(await obstacle()).toBeNull();
});

test("no redirect is followed, no secret is read back, and tests are limited", async () => {
  const { runtime, call, log, receiver, channel } = await hooked();
  const elsewhere = await untilTestEnds(startReceiver());
  receiver.control.answer = { status: 307, headers: { location: elsewhere.url } };
  const send = () => call("testChannel", { channelId: channel.id });
  expect(await send()).toMatchObject({ status: "failed" });
  expect(elsewhere.requests).toEqual([]);
  await receiver.close();
  for (let count = 1; count < 10; count++) await send();
  await expect(send()).rejects.toMatchObject({ code: "rate-limited" });

  const { rows } = await sql`select *, encode(sealed, 'escape') from channels`.execute(runtime.db);
  const visible = JSON.stringify([rows, await call("listChannels"), await log(channel)]);
  for (const secret of ["pathsecret", channel.signingSecret.slice(6)]) expect(visible).not.toContain(secret);
});

test("a private address is refused unless the operator allowed it", async () => {
  const { call } = await alertingWorkspace({ ASSAY_ALLOW_HOSTS: "" });
  const { url, requests } = await untilTestEnds(startReceiver());
  await expect(call("createChannel", { name: "Hook", type: "webhook", url })).rejects.toMatchObject({
    code: "refused-address",
  });
  expect(requests).toEqual([]);
});

test("a hanging receiver delays no other, and is sent to by one process at a time", async () => {
  const { runtime, feed, call, monitors, receiver } = await hooked();
  const other = await untilTestEnds(startReceiver());
  await call("createChannel", { name: "Other", type: "webhook", url: other.url });
  receiver.control.answer = "hang";
  await feed(monitors, down(), down(), up(), up());
  await Promise.all([sendAlerts(runtime), sendAlerts(runtime)]);
  await vi.waitFor(() => expect([receiver.requests.length, other.requests.length]).toEqual([1, 2]), 5000);
  await receiver.close();
});

test("what a crashed process held is sent once its lease lapses", async () => {
  const { runtime, feed, tend, monitors, receiver } = await hooked();
  await feed(monitors, down(), down());
  await sql`update channels set lease = gen_random_uuid(), leased_until = now() + interval '1 min'`.execute(runtime.db);
  await tend();
  expect(receiver.requests).toHaveLength(0);
  await sql`update channels set leased_until = now()`.execute(runtime.db);
  await tend();
  expect(receiver.requests).toHaveLength(1);
});

async function inSlack() {
  const space = await alertingWorkspace();
  const slack = await untilTestEnds(startSlackStandIn());
  await space.call("createChannel", { name: "Slack", type: "slack", url: slack.url });
  return { ...space, slack };
}

test("what a target wrote stays text in Slack", async () => {
  const { addMonitors, feed, tend, slack } = await inSlack();
  const reading = down(`<!channel> <https://example.com|click> ${"x".repeat(5000)}`);
  await feed(await addMonitors(["<!here>"]), reading, reading);
  await tend();
  const [{ text, mrkdwn, blocks }] = slack.messages;
  expect([text, mrkdwn]).toEqual(["Failing: &lt;!here&gt;", false]);
  expect(blocks[1].text).toMatchObject({ type: "plain_text", text: expect.stringContaining("<!channel> <https[:]//") });
  expect(blocks[2].elements[0].text).toMatch(/^<\S+\/r\/\w+\|Receipt>[^!]+\|Monitor>[^!]+$/);
});

test("an outage of 1,000 monitors is one message, and what follows waits for a pause", async () => {
  const { addMonitors, feed, tend, pass, slack } = await inSlack();
  const monitors = await addMonitors(Array.from({ length: 1001 }, (_, index) => `Monitor ${index}`));
  await feed(monitors.slice(1), down(), down());
  await feed(monitors.slice(1, 2), up(), up());
  await tend();
  expect(slack.messages.map(({ text }) => text)).toEqual(["1000 incidents: 1000 open"]);
  pass(15);
  await tend();
  expect(slack.messages[1].text).toBe("Recovered: Monitor 1 (failing)");
});
