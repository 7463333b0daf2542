import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";

type Reply = object | ((response: ServerResponse) => unknown);

export const json = (response: ServerResponse, body: object, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

const notFound = (response: ServerResponse) => json(response, { error: "Not here." }, 404);

export const test = base.extend<{ serve(replies: Record<string, Reply>, otherwise?: Reply): Promise<string> }>({
  // Hydration errors and uncaught ones fail whichever journey meets them, as does a request to any other server.
  async page({ page, baseURL }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(`${baseURL}/`) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },

  /** Starts a loopback API that answers by path, and gives its host. */
  async serve({ baseURL: _ }, use) {
    const servers: Server[] = [];
    await use(async (replies, otherwise = notFound) => {
      const server = createServer((request, response) => {
        const reply = replies[request.url?.split("?")[0] ?? ""] ?? otherwise;
        if (typeof reply === "function") reply(response);
        else json(response, reply);
      }).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

/** Waits until React has taken over, since a tab or a file input does nothing before that. */
export async function open(page: Page, path: string) {
  await page.goto(path);
  await hydrated(page);
}

export const hydrated = (page: Page) =>
  page.waitForFunction(() => {
    const controls = [...document.querySelectorAll("main, main button, main input")];
    return controls.every((control) => Object.keys(control).some((key) => key.startsWith("__reactProps")));
  });

export const jsonFile = (name: string, value: unknown) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(value, null, 1)),
});

export async function upload(page: Page, document: object, name = "openapi.json") {
  await open(page, "/");
  await page.getByRole("tab", { name: "Upload" }).click();
  await page.getByLabel("The document's file").setInputFiles(jsonFile(name, document));
  await page.waitForURL(/\/r\/[0-9a-f]{32}$/);
  await hydrated(page);
}

export async function gradeTyped(page: Page, address: string) {
  await open(page, "/");
  await page.getByLabel("The API's address").fill(address);
  await page.keyboard.press("Enter");
}

export const alertIn = (page: Page) => page.getByRole("main").getByRole("alert");
export const letterOf = (page: Page) => page.getByRole("img", { name: /^Grade [A-F]/ });

/** With every check opened: no WCAG fault at a desk in the light or on a phone in the dark, and no sideways scroll. */
export async function expectSound(page: Page) {
  const original = page.viewportSize();
  await page.evaluate(axe.source);
  await page.locator("details.disclosure").evaluateAll((all) => {
    for (const details of all) details.setAttribute("open", "");
  });
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 375],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    const found = await page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
      return {
        violations: violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
        overflow: Math.max(0, document.documentElement.scrollWidth - document.documentElement.clientWidth),
      };
    });
    expect(found, `${page.url()}, ${colorScheme}`).toEqual({ violations: [], overflow: 0 });
  }
  if (original) await page.setViewportSize(original);
}
