import { Notice } from "../ui/notice";

export function ReceiptLimits() {
  return (
    <Notice title="What a receipt does not prove">
      It shows what its issuer saw and decided at one moment. It does not show that the issuer is honest, or that the
      API answers everyone alike.
    </Notice>
  );
}
