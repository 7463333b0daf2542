import { readFile } from "node:fs/promises";
import { type APIRequestContext, expect, type Page } from "@playwright/test";
import { startGitHubStandIn } from "./fixtures/github";
import { startSmtp } from "./fixtures/smtp";
import { newAddress, PASSWORD, signUp, submitPassword } from "./journeys/account";
import { alertIn, test as base, expectSound, hydrated, open } from "./journeys/test";
import { startServer } from "./support/server";

const CLIENT = { id: "client", secret: "secret" };

/** A second browser, with cookies of its own. */
const test = base.extend<{ other: Page }>({
  async other({ browser, baseURL }, use) {
    const context = await browser.newContext({ baseURL });
    await use(await context.newPage());
    await context.close();
  },
});

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();

async function pressAndAgree(page: Page, name: string | RegExp) {
  await press(page, name);
  await press(page, /^Yes, /);
}

async function postToAuth(request: APIRequestContext, path: string, form = {}) {
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  return request.post(`/api/auth/${path}`, { form: { csrfToken, ...form }, maxRedirects: 0 });
}

test("signing in leads back to the page, and a revoked browser is out at once", async ({ page, other, baseURL }) => {
  const { email } = await signUp(other);
  await open(page, "/dashboard/account?from=mail");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await submitPassword(page, "Sign in", email, "not the password");
  await expect(alertIn(page)).toContainText("do not match");
  await expectSound(page);
  await submitPassword(page, "Sign in", email);
  await page.waitForURL(`${baseURL}/dashboard/account?from=mail`);
  await hydrated(page);
  await expect(page.getByText("assay admin confirm-link")).toBeVisible();
  await expectSound(page);

  await press(page, /^Revoke /);
  await expect(page.getByRole("list", { name: "Sign-ins" }).getByRole("listitem")).toHaveCount(1);
  await other.reload();
  await expect(other).toHaveURL(/\/sign-in$/);
  await page.goto("/sign-in?next=//127.0.0.1:9/");
  await expect(page).toHaveURL(`${baseURL}/dashboard`);

  const cookies = await page.context().cookies();
  await open(page, "/dashboard/keys");
  await press(page, "Sign out");
  await page.waitForURL("**/sign-in");
  await page.context().addCookies(cookies);
  expect((await page.request.get("/api/trpc/getAccount?input={}")).status()).toBe(401);
  await open(page, "/reset");
  await expect(page.getByText("This server sends no mail")).toBeVisible();
});

test("a key is shown once and works until it is revoked, and another origin can make none", async ({
  page,
  request,
}) => {
  await signUp(page);
  await open(page, "/dashboard/keys");
  await page.getByLabel("Name").fill("CI");
  await press(page, "Create key");
  const key = await page.getByText(/^assay_\w+$/).innerText();
  await expectSound(page);
  const headers = { authorization: `Bearer ${key}` };
  const statusOf = async (name: string) => (await request.get(`/api/trpc/${name}`, { headers })).status();
  expect(await statusOf("listMonitors?input={}")).toBe(200);
  const forged = { data: { name: "forged", scope: "full" }, headers: { origin: "http://127.0.0.1:9" } };
  expect((await page.request.post("/api/trpc/createKey", forged)).status()).toBe(401);

  await open(page, "/dashboard/keys");
  await expect(page.getByRole("list", { name: "API keys" })).toContainText("last used");
  expect(await page.content()).not.toContain(key);
  await pressAndAgree(page, "Revoke CI");
  await expect(page.getByText("There are no keys yet")).toBeVisible();
  expect(await statusOf("listMonitors?input={}")).toBe(401);
  expect(await statusOf('getReset?input={"token":""}')).toBe(200);
});

test("someone is invited, removed, and then exports and deletes their account", async ({ page, other: owner }) => {
  await signUp(owner);
  await open(owner, "/dashboard/members");
  await owner.getByLabel("Workspace name").fill("<b>Kennel</b>");
  await press(owner, "Rename");
  const email = newAddress();
  await owner.getByLabel("Email").fill(email);
  await press(owner, "Invite");
  const link = await owner.getByText(/\/invite\/\w+$/).innerText();
  await expectSound(owner);

  await open(page, link);
  await expectSound(page);
  await submitPassword(page, "Create account", email);
  await press(page, "Join the workspace");
  await page.waitForURL("**/dashboard");
  await open(page, "/dashboard/members");
  const members = page.getByRole("list", { name: "Members" }).getByRole("listitem");
  await expect(members).toHaveCount(2);
  for (const name of [/'s workspace$/, "<b>Kennel</b>"]) {
    await open(page, "/dashboard/members");
    await page.getByText("Switch", { exact: true }).click();
    await press(page, name);
    await page.waitForURL("**/dashboard");
  }

  await open(owner, "/dashboard/members");
  await pressAndAgree(owner, `Remove ${email}`);
  await expect(owner.getByText(email)).toHaveCount(0);
  await open(page, "/dashboard/account");
  await expect(page.getByText("Kennel")).toHaveCount(0);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export my data" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).account.email).toBe(email);
  await page.getByLabel("Type your address").fill(email);
  await page.getByLabel("Your password").fill(PASSWORD);
  await press(page, "Delete my account");
  await expect(page.getByText("Your account is deleted.")).toBeVisible();
});

async function startConnectedServer() {
  const [smtp, github] = await Promise.all([startSmtp(), startGitHubStandIn(CLIENT)]);
  const keys = { AUTH_GITHUB_ID: CLIENT.id, AUTH_GITHUB_SECRET: CLIENT.secret };
  const server = await startServer({ ...keys, SMTP_URL: smtp.url, NODE_OPTIONS: github.nodeOptions });
  return { smtp, github, url: server.url, stop: () => server.stop().then(smtp.close).then(github.close) };
}

const connected = test.extend<object, { server: Awaited<ReturnType<typeof startConnectedServer>> }>({
  server: [
    async ({ channel: _ }, use) => {
      const server = await startConnectedServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 90_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
});

async function mailedLink({ smtp }, to: string, purpose: string) {
  const find = () => smtp.messages.find((mail) => mail.to === to && mail.text.includes(`/${purpose}/`));
  await expect.poll(find).toBeDefined();
  return /http\S+/.exec(find().text)[0];
}

connected(
  "an address is confirmed and a password reset, by links that a scanner has opened",
  async ({ page, other, request, server }) => {
    const { email } = await signUp(other);
    const confirm = await mailedLink(server, email, "confirm");
    await request.get(confirm);
    await open(other, confirm);
    await expectSound(other);
    await press(other, "Confirm the address");
    await expect(other.getByText("Confirmed", { exact: true })).toBeVisible();

    await open(page, "/reset");
    await page.getByLabel("Email").fill(email);
    await press(page, "Send the link");
    const reset = await mailedLink(server, email, "reset");
    await request.get(reset);
    await open(page, reset);
    await expectSound(page);
    await page.getByLabel("New password").fill("a different password");
    await press(page, "Set the password");
    await page.waitForURL("**/dashboard");
    await other.reload();
    await expect(other).toHaveURL(/\/sign-in\?/);
    await open(page, reset);
    await expect(page.getByRole("heading", { name: "That link no longer works" })).toBeVisible();
  },
);

connected(
  "GitHub's stand-in signs in only a verified address that nobody has squatted on",
  async ({ page, server }) => {
    async function viaGitHub(user, alter = (back: string) => back) {
      const started = await postToAuth(page.request, "signin/github", { callbackUrl: "/dashboard/account" });
      await page.goto(alter(server.github.authorize(started.headers().location, user)));
    }
    const [email, squatted] = [newAddress(), newAddress()];
    await page.request.post("/api/trpc/signUp", { data: { email: squatted, password: PASSWORD } });
    await viaGitHub({ id: 1, email: squatted, verified: true });
    await expect(alertIn(page)).toContainText("has not confirmed it");
    await viaGitHub({ id: 2, email, verified: false });
    await expect(alertIn(page)).toContainText("GitHub has not verified");
    await viaGitHub({ id: 2, email, verified: true }, (back) => back.replace(/state=.*/, "state=another"));
    await expect(alertIn(page)).toContainText("did not work");
    await viaGitHub({ id: 2, email, verified: true });
    await expect(page.getByText("Signs in with GitHub")).toBeVisible();
  },
);

test("under an https address, the cookie is for secure connections to that host alone", async () => {
  const { url, stop } = await startServer({ ASSAY_URL: "https://assay.example.com" });
  try {
    const account = { email: newAddress(), password: PASSWORD };
    const json = { "content-type": "application/json" };
    await fetch(`${url}/api/trpc/signUp`, { method: "POST", headers: json, body: JSON.stringify(account) });
    const cookiesOf = ({ headers }: Response) => ({
      cookie: headers
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; "),
    });
    const csrf = await fetch(`${url}/api/auth/csrf`);
    const body = new URLSearchParams({
      ...account,
      ...(await csrf.json()),
      callbackUrl: "https://assay.example.com.other.example/",
    });
    const signedIn = await fetch(`${url}/api/auth/callback/credentials`, {
      method: "POST",
      headers: cookiesOf(csrf),
      body,
      redirect: "manual",
    });
    expect(signedIn.headers.get("location")).toBe("https://assay.example.com/dashboard");
    expect(signedIn.headers.getSetCookie().at(-1)).toMatch(
      /^__Host-assay\.session=.*; HttpOnly; Secure; SameSite=Lax$/,
    );
    expect((await fetch(`${url}/api/trpc/getAccount?input={}`, { headers: cookiesOf(signedIn) })).status).toBe(200);
  } finally {
    await stop();
  }
});
