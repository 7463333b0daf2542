/** next-auth passes on a code alone, in an address that anyone can write, so the page never shows the code itself. */
const REFUSALS = {
  credentials: "That address and password do not match an account.",
  throttled: "There have been too many attempts; try again in a minute.",
  "github-unverified": "GitHub has not verified that account's primary address; verify it there first.",
  "github-unconfirmed":
    "An account here has that address but has not confirmed it; sign in with its password and confirm it, or reset its password.",
  "github-taken": "The account with that address signs in with another GitHub account.",
};

export type Refusal = keyof typeof REFUSALS;

export const refusalText = (code: string | undefined): string =>
  code && Object.hasOwn(REFUSALS, code) ? REFUSALS[code as Refusal] : "Signing in did not work; try again.";
