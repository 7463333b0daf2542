import { expect } from "@playwright/test";
import { setUpCatalogue } from "@/server/billing/stripe/catalogue";
import { openStripe } from "@/server/billing/stripe/client";
import { connectDatabase } from "@/server/runtime/database";
import { createLog } from "@/server/runtime/log";
import { readSettings } from "@/server/runtime/settings";
import { startStripeStandIn } from "./fixtures/stripe/stand-in";
import { signUp } from "./journeys/account";
import { expectSound, hydrated, open, test } from "./journeys/test";
import { startServer } from "./support/server";
import { spend } from "./support/spend";

test("from Free to Pro, to the ceiling, and back, with a stand-in for Stripe", async ({ browser }) => {
  test.slow();
  const standIn = await startStripeStandIn();
  const server = await startServer(standIn.settings);
  const settings = readSettings({ ...standIn.settings, ASSAY_DATA_DIR: server.dataDir });
  const { db, close } = await connectDatabase(settings, createLog("silent"));
  const page = await browser.newPage({ baseURL: server.url });
  try {
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    standIn.control.webhookUrl = `${server.url}/api/stripe/webhook`;
    await setUpCatalogue(await openStripe(settings.stripe));
    const main = page.getByRole("main");
    const press = (name: string) => page.getByRole("button", { name }).click();

    await open(page, "/pricing");
    await expect(page.getByRole("status", { name: "Estimate" })).toContainText("On Pro$20.28 a month");
    await expectSound(page);
    await page.getByRole("spinbutton", { name: "Request monitors" }).fill("3");
    await page.getByLabel("How often").first().selectOption("900");
    await expect(page.getByRole("status", { name: "Estimate" })).toContainText("On Free$0.00 a month");

    await signUp(page);
    await open(page, "/dashboard/billing");
    await expect(main).toContainText("Payments go to a stand-in for Stripe");
    await press("Upgrade to Pro");
    await expect(page.getByText("This is a stand-in for Stripe")).toBeVisible();
    await expect(main).toContainText("up to your ceiling of $25.00 a month");
    await press("Pretend to pay $15.00");
    await expect(page.getByRole("heading", { name: "Pro plan" })).toBeVisible();

    await open(page, `/dashboard/monitors/new?url=${server.url}/health`);
    await page.getByLabel("How often").selectOption("1m");
    await expect(main).toContainText("About $0.86 of usage a month");
    await press("Try it");
    await press("Save the monitor");
    await page.waitForURL(/monitors\/[0-9a-f-]{36}/);

    await open(page, "/dashboard/billing");
    await page.getByLabel("Dollars a month").fill("2");
    await page.keyboard.press("Enter");
    await expect(main).toContainText("of the ceiling of $2");
    const { id } = await db.selectFrom("workspaces").select("id").executeTakeFirstOrThrow();
    await spend(db, id, 20_000_000, new Date());
    await open(page, "/dashboard/billing");
    await expect(main).toContainText("has reached its ceiling of $2.00");
    await expectSound(page);
    await press("Buy $10");
    await press("Pretend to pay $10.00");
    await expect(page.getByRole("heading", { name: "Credit: $10.00" })).toBeVisible();
    await expect(main).not.toContainText("has reached its ceiling");

    await hydrated(page);
    await press("Manage or cancel");
    await press("Cancel the subscription");
    await page.getByRole("link", { name: "Return to Assay" }).click();
    await expect(main).toContainText("Cancelled: Pro ends on");
    await hydrated(page);
    await press("Manage or cancel");
    await press("Skip to the period's end");
    // Not by the way back, so only a webhook can have told Assay.
    await expect(async () => {
      await page.goto("/dashboard");
      await expect(main).toContainText("The Free plan has paused 1 monitor", { timeout: 500 });
    }).toPass({ timeout: 15_000 });
    await open(page, "/dashboard/billing");
    await expect(page.getByRole("table", { name: "Invoices" }).getByText(/^\$/)).toHaveText([
      "$2.00",
      "$10.00",
      "$15.00",
    ]);
    expect(faults).toEqual([]);
  } finally {
    await page.close();
    await close();
    await server.stop();
    standIn.close();
  }
});
