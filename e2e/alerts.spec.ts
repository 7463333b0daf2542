import { expect } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { startReceiver } from "./fixtures/receivers";
import { signUp } from "./journeys/account";
import { expectSound, hydrated, json, open, test } from "./journeys/test";

test("a channel is added and tested, hears of a drift, and hears that it was accepted", async ({ page, serve }) => {
  const receiver = await startReceiver();
  let total: unknown = 12;
  const host = await serve({ "/order": (response) => json(response, { total }) });
  const mutate = (name: string, input: object) =>
    page.evaluate(
      async ([name, body]) => {
        const headers = { "content-type": "application/json" };
        return (await (await fetch(`/api/trpc/${name}`, { method: "POST", headers, body })).json()).result.data;
      },
      [name, JSON.stringify(input)],
    );

  await signUp(page);
  await open(page, "/dashboard/channels");
  await expect(page.getByText("Nobody will hear of an incident")).toBeVisible();
  await page.getByLabel("Type").selectOption("webhook");
  await page.getByLabel("URL").fill(receiver.url);
  await page.getByRole("button", { name: "Add channel" }).click();
  const webhook = new Webhook(await page.getByText(/^whsec_/).innerText());
  const heard = () => receiver.requests.map(({ body, headers }) => webhook.verify(body, headers).type);
  await page.getByRole("button", { name: "Send a test to Webhook" }).click();
  await expect(page.getByText("HTTP 204")).toBeVisible();
  await expectSound(page);

  const { id: monitorId } = await mutate("createMonitor", {
    name: "Orders",
    url: `http://${host}/order`,
    every: "15m",
  });
  await mutate("runMonitor", { monitorId });
  total = "12";
  await mutate("runMonitor", { monitorId });
  await expect.poll(heard).toEqual(["channel.test", "incident.opened"]);

  await open(page, "/dashboard/incidents?status=open");
  await expectSound(page);
  await page.getByRole("link", { name: "Shape drift: Orders" }).click();
  await page.waitForURL("**/incidents/*");
  await hydrated(page);
  await expect(page.getByText("was a number, and is now a string")).toBeVisible();
  await expectSound(page);
  await page.getByRole("button", { name: "Accept and close" }).click();
  await expect(page.getByText("It was open for")).toBeVisible();
  await expect.poll(heard).toEqual(["channel.test", "incident.opened", "incident.closed"]);

  await open(page, "/dashboard/channels");
  await page.getByRole("link", { name: "Delivery log of Webhook" }).click();
  await expect(page.getByRole("row")).toHaveCount(4);
  await expectSound(page);

  await open(page, "/alert-email?token=wrong");
  await page.getByRole("button", { name: "Send me alerts", exact: true }).click();
  await expect(page.getByText("This link is not valid")).toBeVisible();
  await expectSound(page);
  await receiver.close();
});
