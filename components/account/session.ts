import { refusalText } from "@/lib/accounts/refusals";
import { Problem } from "@/lib/errors";

/** A whole new page, so that nothing of the last person or workspace stays in memory. It never resolves. */
export function goTo(path: string): Promise<void> {
  window.location.assign(path);
  return new Promise(() => {});
}

export async function signInAndGo(email: string, password: string, next: string): Promise<void> {
  const { signIn } = await import("next-auth/react");
  const { ok, error, code } = await signIn("credentials", { email, password, redirect: false, redirectTo: next });
  if (!ok || error) throw new Problem("unauthenticated", refusalText(code));
  return goTo(next);
}

export async function signInWithGitHub(next: string): Promise<void> {
  const { signIn } = await import("next-auth/react");
  await signIn("github", { redirectTo: next });
}

export async function signOutAndGo(path: string): Promise<void> {
  const { signOut } = await import("next-auth/react");
  await signOut({ redirect: false, redirectTo: path });
  return goTo(path);
}
