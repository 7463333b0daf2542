import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, type Page } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { COMMAND } from "@/scripts/root.mjs";
import { startReceiver } from "./fixtures/receivers";
import { startSmtp } from "./fixtures/smtp";
import { signUp } from "./journeys/account";
import { press, stateOf } from "./journeys/monitors";
import { test as base, expectSound, hydrated, json, open } from "./journeys/test";
import { startServer } from "./support/server";

/** On a server of its own, which sends mail. */
const test = base.extend({
  async smtp({ browserName: _ }, use) {
    const smtp = await startSmtp();
    await use(smtp);
    await smtp.close();
  },
  async baseURL({ smtp }, use) {
    const server = await startServer({ SMTP_URL: smtp.url });
    await use(server.url);
    await server.stop();
  },
  async receiver({ browserName: _ }, use) {
    const receiver = await startReceiver();
    await use(receiver);
    await receiver.close();
  },
});

const uptimeOf = (page: Page) => page.locator("#history dt:text-is('Uptime') + dd");

async function runNow(page: Page, runs: number) {
  await press(page, "Run now");
  await expect(page.getByRole("img", { name: `Last ${runs} runs` })).toBeVisible();
}

test("from signing up to an incident that opens, is told, and closes", async ({
  page,
  serve,
  smtp,
  receiver,
  browser,
}) => {
  test.slow();
  const healthy = { status: "ok", orders: 12 };
  let reply: object = healthy;
  const host = await serve({ "/health": (response) => json(response, reply) });
  const mailAbout = async (subject: RegExp) => {
    const find = () => smtp.messages.find((message) => subject.test(message.subject));
    await expect.poll(find).toBeTruthy();
    return find();
  };

  const { email } = await signUp(page);
  await expectSound(page);
  await open(page, /http\S+/.exec((await mailAbout(/confirm/i)).text)[0]);
  await press(page, /confirm/i);
  await page.waitForURL("/dashboard/account");

  await open(page, "/dashboard/channels");
  await page.getByLabel("Type").selectOption("webhook");
  await page.getByLabel("URL").fill(receiver.url);
  await press(page, "Add channel");
  const webhook = new Webhook(await page.getByText(/^whsec_/).innerText());
  await expectSound(page);

  await open(page, "/dashboard");
  await page.getByLabel("The address to watch").fill(`http://${host}/health`);
  await press(page, "Add a monitor");
  await page.waitForURL(/monitors\/new/);
  await hydrated(page);
  await page.getByLabel("Name", { exact: true }).fill("Shop");
  await page.getByText("Expectations").click();
  await press(page, "Add a JSON test");
  await page.getByLabel("The path of JSON test 1").fill("status");
  await page.getByLabel("The value of JSON test 1").fill("ok");
  await press(page, "Try it");
  await expect(page.getByRole("status", { name: "Trial" })).toContainText("Answered 200 as expected.");
  await expectSound(page);
  await press(page, "Save the monitor");
  await expect(stateOf(page)).toContainText("Up");
  await expect(uptimeOf(page)).toHaveText("100%");
  const monitorUrl = page.url();

  reply = { status: "degraded", orders: "12" };
  await runNow(page, 2);
  await runNow(page, 3);
  await expect(stateOf(page)).toContainText(/Down.*degraded/);
  await expect(uptimeOf(page)).toHaveText(/^33\.3/);
  await expect(page.locator("#history").getByRole("link", { name: /Up 0, Down 1/ })).toBeAttached();
  await expect(page.locator("#changes")).toContainText(/Went down.*Shape drifted.*orders/);
  await expect(page.locator("#incidents")).toContainText("Failing");
  await expectSound(page);

  const told = (type: string) =>
    receiver.requests
      .map(({ body, headers }) => webhook.verify(body, headers))
      .find((sent) => sent.type === type && sent.data.incident.rule === "failing");
  await expect.poll(() => told("incident.opened")).toBeTruthy();
  const mail = await mailAbout(/Failing.*Shop|Shop.*failing/i);
  expect(mail).toMatchObject({ to: email, text: expect.stringContaining("degraded") });

  const [receiptUrl] = /http\S+\/r\/[0-9a-f]{32}/.exec(mail.text);
  await open(page, receiptUrl);
  await expect(page.getByRole("table", { name: "Expectations that failed" })).toContainText(/status.*ok.*degraded/);
  await expect(page.getByText("This run is private.")).toBeVisible();
  await expectSound(page);
  const stranger = await browser.newPage();
  const seenByStranger = async () => (await stranger.goto(receiptUrl)).status();
  expect(await seenByStranger()).toBe(404);
  await press(page, "Share this run");
  await expect(page.getByText("This run is shared.")).toBeVisible();
  expect(await seenByStranger()).toBe(200);
  await expect(stranger.getByRole("main")).not.toContainText("Shop");
  await press(page, "Make it private");
  await expect(page.getByText("This run is private.")).toBeVisible();
  expect(await seenByStranger()).toBe(404);
  await stranger.close();

  await open(page, "/dashboard?view=down");
  await expect(page.getByRole("row", { name: /Shop/ })).toContainText("degraded");
  await expectSound(page);

  reply = healthy;
  await open(page, monitorUrl);
  await runNow(page, 4);
  await runNow(page, 5);
  await expect(stateOf(page)).toContainText("Up");
  await expect(page.locator("#changes")).toContainText("Came back up");
  await expect.poll(() => told("incident.closed")?.data.incident.id).toBe(told("incident.opened").data.incident.id);
  await mailAbout(/Recovered/i);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the history" }).click();
  const keys = new URL("/.well-known/jwks.json", monitorUrl).href;
  const rejudged = await promisify(execFile)(process.execPath, [
    COMMAND,
    "rejudge",
    await (await downloading).path(),
    "--keys",
    keys,
  ]);
  expect(rejudged.stdout).toContain("5 runs");

  await open(page, "/dashboard/incidents");
  for (const hasText of ["Failing: Shop", "Shape drift: Shop"])
    await expect(page.getByRole("listitem").filter({ hasText })).toContainText("Recovered");
  await expectSound(page);
});
