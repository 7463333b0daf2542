import {
  decodePaymentSignatureHeader,
  encodePaymentRequiredHeader,
  encodePaymentResponseHeader,
} from "@x402/core/http";
import type { PaymentRequirements } from "@x402/core/types";
import { findDefaultAsset } from "@x402/evm";
import { getAddress, isAddress } from "viem";
import { Problem } from "@/lib/errors";
import { openChain } from "./chain";
import { openFacilitator } from "./facilitator";
import type { X402Settings } from "./settings";

/** Beyond the run itself: for its wait in the queue, and for the settlement. */
const SPARE_SECONDS = 180;

function checksummed(setting: string, address: string): string {
  if (isAddress(address)) return getAddress(address);
  throw new Problem("bad-input", `${setting} is mistyped: its capital letters do not match its checksum.`);
}

function tokenOf({ asset, network, ...given }: X402Settings) {
  const known = findDefaultAsset(asset, network);
  if (known && "assetTransferMethod" in known && known.assetTransferMethod === "permit2")
    throw new Problem("bad-input", "X402_ASSET must be a token with EIP-3009, such as USDC.");
  const { name = known?.name, version = known?.version, decimals = known?.decimals } = given;
  if (known && decimals !== known.decimals)
    throw new Problem("bad-input", `X402_ASSET_DECIMALS must be ${known.decimals} for this token.`);
  if (name && version && decimals) return { name, version, decimals };
  throw new Problem(
    "bad-input",
    `X402_ASSET is not a token that x402 knows on ${network}; correct it, or set X402_ASSET_NAME, X402_ASSET_VERSION and X402_ASSET_DECIMALS.`,
  );
}

/** All that needs the payment libraries, which are loaded with this file. Opening it contacts nothing. */
export function openGateway(settings: X402Settings, runSeconds: number) {
  const [asset, payTo] = [checksummed("X402_ASSET", settings.asset), checksummed("X402_PAY_TO", settings.payTo)];
  if (asset === payTo)
    throw new Problem("bad-input", "X402_PAY_TO is the token's own address, where payments are lost.");
  const { name, version, decimals } = tokenOf(settings);
  return {
    facilitator: openFacilitator(settings),
    chain: settings.rpcUrl ? openChain(settings.rpcUrl) : undefined,
    /** One whole token is taken for one dollar. */
    termsFor: (micros: number): PaymentRequirements => ({
      scheme: "exact",
      network: settings.network,
      amount: String(BigInt(micros) * 10n ** BigInt(decimals - 6)),
      asset,
      payTo,
      maxTimeoutSeconds: runSeconds + SPARE_SECONDS,
      extra: { name, version },
    }),
    encodeRequired: encodePaymentRequiredHeader,
    encodeResponse: encodePaymentResponseHeader,
    /** Null for a header that holds no JSON. */
    decodeSignature(header: string): unknown {
      try {
        return decodePaymentSignatureHeader(header);
      } catch {
        return null;
      }
    },
  };
}

export type Gateway = ReturnType<typeof openGateway>;
