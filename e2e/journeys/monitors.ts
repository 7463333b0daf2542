import type { Page } from "@playwright/test";

export const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();

export const stateOf = (page: Page) => page.getByRole("status", { name: "State" });
