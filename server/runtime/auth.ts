import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import GitHub from "next-auth/providers/github";
import { returnPath } from "@/lib/accounts/paths";
import type { Refusal } from "@/lib/accounts/refusals";
import { SESSION_DAYS } from "@/lib/accounts/rules";
import { isProblem } from "@/lib/errors";
import { authenticateSession, type Device, endSession } from "../services/accounts/sessions";
import { signInWithGitHub, signInWithPassword } from "../services/accounts/sign-in";
import type { Context } from "../services/use-case";
import { authSecret, cookieName, isSecure } from "./auth-cookie";
import { readBody } from "./http/read-body";
import type { Runtime } from "./runtime";

const MAX_FORM_BYTES = 2 ** 20;

const refuse = (code: Refusal) => Object.assign(new CredentialsSignin(), { code });

/** A profile does not say whether its address is verified. Only the list of addresses does. */
async function gitHubProfile({ tokens }: { tokens: { access_token?: string } }) {
  const get = async (path: string) => {
    const headers = { authorization: `Bearer ${tokens.access_token}`, "user-agent": "Assay" };
    const response = await fetch(`https://api.github.com${path}`, { headers, signal: AbortSignal.timeout(10_000) });
    if (!response.ok) throw new Error(`GitHub answered ${path} with ${response.status}.`);
    return response.json();
  };
  const [{ id }, addresses] = await Promise.all([get("/user"), get("/user/emails?per_page=100")]);
  const primary = (addresses as { email: string; primary: boolean; verified: boolean }[]).find((each) => each.primary);
  return { id, email: primary?.verified ? primary.email : null };
}

/** Made for one request. The cookie holds only the id of a row in `sessions`, as its subject. */
function configFor(runtime: Runtime, device: Device): NextAuthConfig {
  const { settings, log } = runtime;
  let started: string | undefined;

  const password = Credentials({
    credentials: { email: {}, password: {} },
    async authorize(given) {
      const outcome = await signInWithPassword(runtime, given, device).catch((error) => {
        throw isProblem(error) && error.retryAfterSeconds ? refuse("throttled") : error;
      });
      if ("refusal" in outcome) throw refuse(outcome.refusal);
      started = outcome.sessionId;
      return {};
    },
  });
  const github =
    settings.github &&
    GitHub({
      clientId: settings.github.id,
      clientSecret: settings.github.secret,
      checks: ["pkce", "state"],
      authorization: { params: { scope: "user:email" } },
      userinfo: { request: gitHubProfile },
    });

  return {
    basePath: "/api/auth",
    secret: authSecret(runtime),
    // The host is never the request's own: see `handleAuth`.
    trustHost: true,
    useSecureCookies: isSecure(settings),
    cookies: { sessionToken: { name: cookieName(settings) } },
    session: { strategy: "jwt", maxAge: SESSION_DAYS * 24 * 60 * 60 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: github ? [password, github] : [password],
    logger: {
      error(error) {
        // Its own message is only a link to its manual.
        const err = (error.cause as { err?: Error } | undefined)?.err ?? error;
        if (!(error instanceof CredentialsSignin)) log.warn({ err }, "a sign-in failed");
      },
    },
    events: {
      async signOut(ended) {
        if ("token" in ended && ended.token?.sub) await endSession(runtime.db, ended.token.sub);
      },
    },
    callbacks: {
      async signIn({ account, profile }) {
        if (account?.provider !== "github") return true;
        const identity = { id: account.providerAccountId, verifiedEmail: profile?.email };
        const outcome = await signInWithGitHub(runtime, identity, device);
        if ("refusal" in outcome) return `/sign-in?error=${outcome.refusal}`;
        started = outcome.sessionId;
        return true;
      },
      async jwt({ token, account }) {
        const sub = account ? started : token.sub;
        return sub && (await authenticateSession(runtime, sub)) ? { sub } : null;
      },
      redirect: ({ url }) =>
        settings.url + returnPath(url.startsWith(settings.url) ? url.slice(settings.url.length) : url),
    },
  };
}

export async function handleAuth(request: Request, { runtime, caller }: Context): Promise<Response> {
  const { method, headers } = request;
  const { pathname, search } = new URL(request.url);
  const body = method === "POST" ? await readBody(request, MAX_FORM_BYTES, "A sign-in") : undefined;
  const { handlers } = NextAuth(
    configFor(runtime, { address: caller.address, agent: headers.get("user-agent") ?? "" }),
  );
  // A plain Request, because Next's own turns 127.0.0.1 into localhost, whose cookies are not the same.
  const ours = new Request(runtime.settings.url + pathname + search, { method, headers, body });
  return handlers.POST(Object.assign(ours, { nextUrl: new URL(ours.url) }) as Parameters<typeof handlers.POST>[0]);
}
