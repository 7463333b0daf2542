import { useRouter } from "next/navigation";
import { ChoiceField, Fold, type Form } from "./controls";

export function CredentialFields({
  form,
  credentials,
}: {
  form: Form;
  credentials: { name: string; origin: string }[];
}) {
  const router = useRouter();
  const { credential } = form.draft;
  const hint = (
    <>
      A secret header, a bearer token or an OAuth client, which is stored encrypted.{" "}
      <a
        href="/dashboard/credentials"
        target="_blank"
        rel="noopener"
        onClick={() => addEventListener("focus", () => router.refresh(), { once: true })}
        className="link"
      >
        Add one in a new tab
      </a>
      , and it will be here when you come back.
    </>
  );
  return (
    <Fold title="Credential" gist={[credential || "None"]}>
      <ChoiceField form={form} name="credential" label="Call the API with" hint={hint}>
        <option value="">No credential</option>
        {credentials.map(({ name, origin }) => (
          <option key={name} value={name}>
            {name} ({origin})
          </option>
        ))}
      </ChoiceField>
    </Fold>
  );
}
