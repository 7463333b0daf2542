"use client";

import { api } from "@/lib/trpc-client";
import { Notice } from "../ui/notice";
import { ActionButton } from "./action-button";
import { ActionForm, EmailField, NewPasswordField, PasswordField } from "./action-form";
import { goTo, signInAndGo, signInWithGitHub, signOutAndGo } from "./session";

export function SignInForm({ next }: { next: string }) {
  return (
    <ActionForm label="Sign in" act={(value) => signInAndGo(value("email"), value("password"), next)}>
      <EmailField />
      <PasswordField />
    </ActionForm>
  );
}

export function SignUpForm({ next, email }: { next: string; email?: string }) {
  async function act(value: (name: string) => string) {
    await api.signUp.mutate({ email: value("email"), password: value("password") });
    await signInAndGo(value("email"), value("password"), next);
  }
  return (
    <ActionForm label="Create account" act={act}>
      <EmailField defaultValue={email} />
      <NewPasswordField label="Password" />
    </ActionForm>
  );
}

export function GitHubButton({ next }: { next: string }) {
  return (
    <div className="border-t pt-4">
      <ActionButton label="Continue with GitHub" size="md" className="w-full" act={() => signInWithGitHub(next)} />
    </div>
  );
}

export function SignOutButton({ to = "/sign-in" }: { to?: string }) {
  return <ActionButton label="Sign out" act={() => signOutAndGo(to)} />;
}

export function RequestResetForm() {
  async function act(value: (name: string) => string) {
    await api.requestReset.mutate({ email: value("email") });
    return (
      <Notice status="pass">If {value("email")} has an account, a link is on its way. It works for an hour.</Notice>
    );
  }
  return (
    <ActionForm label="Send the link" act={act}>
      <EmailField />
    </ActionForm>
  );
}

const WHOSE = [
  ["yes", "Yes: keep it as it is."],
  ["no", "No: delete it, with all that is in it, and give me an empty one."],
];

export function ResetForm({ token, email, confirmed }: { token: string; email: string; confirmed: boolean }) {
  async function act(value: (name: string) => string) {
    const password = value("password");
    await api.resetPassword.mutate({ token, password, mine: confirmed ? undefined : value("mine") !== "no" });
    await signInAndGo(email, password, "/dashboard");
  }
  return (
    <ActionForm label="Set the password" act={act}>
      <EmailField value={email} readOnly />
      <NewPasswordField />
      {!confirmed && (
        <fieldset className="space-y-2 text-sm">
          <legend className="font-medium">Did you create this account yourself?</legend>
          <p className="text-muted">Its address was never confirmed, so someone else may have signed up with it.</p>
          {WHOSE.map(([answer, text]) => (
            <label key={answer} className="flex gap-2.5 py-0.5">
              <input type="radio" name="mine" value={answer} required className="mt-0.5 size-4 shrink-0 accent-ink" />
              {text}
            </label>
          ))}
        </fieldset>
      )}
    </ActionForm>
  );
}

export function ConfirmForm({ token }: { token: string }) {
  const act = () => api.confirmAddress.mutate({ token }).then(() => goTo("/dashboard/account"));
  return <ActionForm label="Confirm the address" act={act} />;
}

export function AcceptForm({ token }: { token: string }) {
  const act = () => api.acceptInvitation.mutate({ token }).then(() => goTo("/dashboard"));
  return <ActionForm label="Join the workspace" act={act} />;
}
