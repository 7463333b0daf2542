"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/trpc-client";
import { Notice } from "../ui/notice";
import { ActionForm, EmailField, NewPasswordField, PasswordField } from "./action-form";
import { signOutAndGo } from "./session";

export function ResendForm() {
  const act = () =>
    api.requestConfirmation.mutate({}).then(() => <Notice status="pass">The link is on its way.</Notice>);
  return <ActionForm label="Send the link again" variant="secondary" act={act} />;
}

export function PasswordForm() {
  const router = useRouter();
  async function act(value: (name: string) => string) {
    await api.changePassword.mutate({ present: value("present"), password: value("password") });
    router.refresh();
    return <Notice status="pass">The password is changed, and every other browser is signed out.</Notice>;
  }
  return (
    <ActionForm label="Change the password" variant="secondary" act={act} clears>
      <PasswordField label="Present password" name="present" />
      <NewPasswordField />
    </ActionForm>
  );
}

export function DeleteForm({ hasPassword }: { hasPassword: boolean }) {
  async function act(value: (name: string) => string) {
    await api.deleteAccount.mutate({ email: value("email"), password: value("password") });
    await signOutAndGo("/sign-in?deleted");
  }
  return (
    <ActionForm label="Delete my account" variant="danger" act={act}>
      <EmailField label="Type your address" autoComplete="off" />
      {hasPassword && <PasswordField label="Your password" />}
    </ActionForm>
  );
}
